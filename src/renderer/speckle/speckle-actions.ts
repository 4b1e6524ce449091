import { LAYERS } from '../../core/speckle/display/layers.ts'
import type { Region } from '../../core/speckle/settings.ts'
import type { Action } from '../shell/actions.ts'
import { REGION_NAMES, useSpeckle, type RegionName } from './speckle-store.ts'
import { chooseRecording, exportResults, placeRegion, showFrame } from './speckle-work.ts'

const { getState, setState } = useSpeckle
const ARROWS = ['ArrowUp', 'ArrowDown', 'ArrowLeft', 'ArrowRight']
const STEPS_ACROSS = 32

/** Makes a region the active one, and puts it in the frame if it has not been drawn. */
export function selectRegion(name: RegionName): void {
  const { open, regions, ellipse } = getState()
  setState({ active: name })
  if (!open || regions[name]) return
  const spanOf = (extent: number, start: number): [number, number] => [
    Math.floor(start * extent),
    Math.ceil((start + 0.25) * extent),
  ]
  const { samples, lines } = open.recording
  placeRegion(name, { samples: spanOf(samples, name === 'A' ? 0.05 : 0.375), lines: spanOf(lines, 0.375), ellipse })
}

function changeActive(change: (region: Region) => Region | undefined): void {
  const { regions, active } = getState()
  if (regions[active]) placeRegion(active, change(regions[active].region))
}

export function toggleEllipse(): void {
  const ellipse = !getState().ellipse
  setState({ ellipse })
  changeActive((region) => ({ ...region, ellipse }))
}

function nudge(chord: string): void {
  const axis = /Up|Down/.test(chord) ? 'samples' : 'lines'
  const extent = getState().open!.recording[axis]
  const step = Math.ceil(extent / STEPS_ACROSS) * (/Up|Left/.test(chord) ? -1 : 1)
  changeActive((region) => {
    const [from, to] = region[axis]
    const moved = Math.max(-from, Math.min(extent - to, step))
    const span = chord.startsWith('Shift')
      ? [from, Math.max(from + 1, Math.min(extent, to + step))]
      : [from + moved, to + moved]
    return { ...region, [axis]: span }
  })
}

const group = 'Speckle'

export const OPENING_ACTIONS: Action[] = [{ group, label: 'Open a recording', keys: ['Ctrl+O'], run: chooseRecording }]

export const RECORDING_ACTIONS: Action[] = [
  { group, label: 'Draw the active region', keys: ['Drag'] },
  { group, label: 'Place or choose a region', keys: REGION_NAMES, run: (chord) => selectRegion(chord as RegionName) },
  { group, label: 'Move the region', keys: ARROWS, run: nudge },
  { group, label: 'Resize the region', keys: ARROWS.map((arrow) => `Shift+${arrow}`), run: nudge },
  { group, label: 'Rectangle or ellipse', keys: ['E'], run: toggleEllipse },
  { group, label: 'Remove the region', keys: ['Delete'], run: () => changeActive(() => undefined) },
  {
    group,
    label: 'Next map',
    keys: ['M'],
    run: () => setState(({ layer }) => ({ layer: (layer + 1) % LAYERS.length })),
  },
  {
    group,
    label: 'Previous or next frame',
    keys: ['PageUp', 'PageDown'],
    run: (chord) => showFrame(getState().frame + (chord === 'PageUp' ? -1 : 1)),
  },
  { group, label: 'Export', keys: ['Ctrl+E'], run: exportResults },
]
