import { create } from 'zustand'
import type { CaseWork } from '../../../core/cases/case-work.ts'
import type { SaveReceipt } from '../../../ipc/saved-calls.ts'
import { callEngine, failedBy } from '../../bridge/engine.ts'
import { notifyFailure } from '../../shell/notify.ts'
import { currentCase, useCaseStore, type OpenCase } from '../case/case-store.ts'

interface Saving {
  /** The last save of the open case, with the work that it held. */
  readonly saved: (SaveReceipt & { readonly work: CaseWork }) | null
  /** Why its latest work is not on disk. */
  readonly problem: string | null
}

export const useSaving = create<Saving>(() => ({ saved: null, problem: null }))

/** By MRI, so that a case that is left in the middle of a save still gets its last one. */
const waiting = new Map<string, OpenCase>()
let saving: Promise<void> | null = null

async function save(open: OpenCase, crashesLeft = 1): Promise<void> {
  const { work, hashes, past, future } = open
  const earlierIds = new Set([...past, ...future].flatMap(({ sweeps }) => sweeps.map(({ id }) => id)))
  const removedSweepIds = [...earlierIds].filter((earlier) => work.sweeps.every(({ id }) => id !== earlier))
  const stillOpen = (): boolean => currentCase().images === open.images
  try {
    const receipt = await callEngine('saveWork', { work, hashes, removedSweepIds })
    if (stillOpen()) useSaving.setState({ saved: { ...receipt, work }, problem: null })
  } catch (error) {
    if (failedBy(error, 'crashed') && crashesLeft > 0) return save(open, crashesLeft - 1)
    if (stillOpen()) useSaving.setState({ problem: (error as Error).message })
    else notifyFailure(`The last changes to ${work.name} were not saved`, error)
  }
}

async function saveAllWaiting(): Promise<void> {
  // A map's iterator also reaches what is added while it runs.
  for (const [key, open] of waiting) {
    waiting.delete(key)
    await save(open)
  }
  saving = null
}

/** Starts at once. Changes that come during a save, as in a drag, go together in the next. */
export function saveNow(): void {
  const open = currentCase()
  if (open.unrestored) return useSaving.setState({ problem: `${open.unrestored} Then open the case again.` })
  waiting.set(open.work.mri.path, open)
  saving ??= saveAllWaiting()
}

export const savesFinished = (): Promise<void> => saving ?? Promise.resolve()

useCaseStore.subscribe(({ open }, { open: before }) => {
  if (open?.images !== before?.images) useSaving.setState({ saved: null, problem: null })
  if (open && open.work !== before?.work) saveNow()
})
