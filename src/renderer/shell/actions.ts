import { useEffect } from 'react'
import { create } from 'zustand'

/** A command with its keys. The same table binds them and lists them under `?`. */
export interface Action {
  readonly group: string
  readonly label: string
  /** `KeyboardEvent.key`, with letters in capitals, after `Ctrl+`, `Alt+` and `Shift+` in that order. Ctrl is also Cmd. */
  readonly keys: readonly string[]
  /** Absent for a mouse gesture, which is only listed. */
  readonly run?: (chord: string) => void
}

export const useActionTables = create(() => ({ tables: [] as (readonly Action[])[] }))

/** Binds a table for as long as the component is mounted. Pass a constant or a memoised table. */
export function useActions(table: readonly Action[]): void {
  useEffect(() => {
    useActionTables.setState(({ tables }) => ({ tables: [...tables, table] }))
    return () => useActionTables.setState(({ tables }) => ({ tables: tables.filter((other) => other !== table) }))
  }, [table])
}

function chordOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const name = key === ' ' ? 'Space' : key.length === 1 ? key.toUpperCase() : key
  // Whether a sign or digit needs Shift depends on the keyboard.
  const shift = shiftKey && /^\p{L}/u.test(name)
  return [(ctrlKey || metaKey) && 'Ctrl', altKey && 'Alt', shift && 'Shift', name].filter(Boolean).join('+')
}

const TAKES_EVERY_KEY = 'textarea, input:not([type=checkbox], [type=radio]), [role=menu], [role=listbox], [role=dialog]'
const CONTROL = 'button, a, input, [role=slider]'
const KEYS_OF_CONTROLS = /^(Enter|Space|Home|End|Arrow\w+)$/

/** A control keeps the focus after a click, but only someone who tabbed to it means their keys for it. */
let tabbedThere = true

function belongsToControl(target: Element, chord: string): boolean {
  if (target.closest(TAKES_EVERY_KEY)) return true
  return tabbedThere && (target.matches('select') || (target.matches(CONTROL) && KEYS_OF_CONTROLS.test(chord)))
}

function onKey(event: KeyboardEvent): void {
  tabbedThere ||= event.key === 'Tab'
  const chord = chordOf(event)
  if (belongsToControl(event.target as Element, chord)) return
  const run = useActionTables
    .getState()
    .tables.flat()
    .findLast((action) => action.run && action.keys.includes(chord))?.run
  if (!run) return
  event.preventDefault()
  event.stopPropagation()
  run(chord)
}

window.addEventListener('pointerdown', () => (tabbedThere = false), { capture: true })
window.addEventListener('keydown', onKey, { capture: true })
