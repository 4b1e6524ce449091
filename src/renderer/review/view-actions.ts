import { applyToVector } from '../../core/geometry/affine.ts'
import { add, scale, type Vec3 } from '../../core/geometry/vec3.ts'
import type { Plane } from '../../core/viewing/planes.ts'
import type { Action } from '../shell/actions.ts'
import { nextChoice } from '../shell/choices.ts'
import { MOUSE_GESTURES } from '../viewer/gestures.ts'
import { stepSlice, zoom } from '../viewer/navigation.ts'
import { currentCase, usToPatientOf } from './case/case-store.ts'
import { nudgeBy } from './correction/preview-store.ts'
import {
  ALIGNMENTS,
  fitViews,
  FUSIONS,
  LAYOUTS,
  navigation,
  nextPlanes,
  OVERLAYS,
  planesOf,
  resetWindowLevels,
  setLayout,
  SWITCHES,
  useDisplay,
  type Display,
} from './views/display-store.ts'
import { toggleMaximised } from './views/MaximiseButton.tsx'
import { magnifyBy, orbitBy } from './views/SpacePane.tsx'
import { TOOLS } from './views/tools.ts'

const KEY_STEP_MM = 0.5
const KEY_STEP_DEGREES = 10
const ARROWS: Record<string, [right: number, up: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
}

const activePlane = (): Plane => planesOf(currentCase())[useDisplay.getState().active.plane]
const inSpace = (): boolean => useDisplay.getState().active.content === '3d'
const change = (next: (display: Display) => Partial<Display>) => () => useDisplay.setState(next)
const arrowOf = (chord: string): [number, number] => ARROWS[chord.split('+').at(-1)!]
const arrowKeys = (modifier: string): string[] => Object.keys(ARROWS).map((arrow) => `${modifier}+${arrow}`)

function stepOnScreen(chord: string): Vec3 {
  const [across, upwards] = arrowOf(chord)
  const { right, up } = activePlane()
  return scale(add(scale(right, across), scale(up, upwards)), KEY_STEP_MM)
}

function moveCursor(chord: string): void {
  const [right, up] = arrowOf(chord)
  if (inSpace()) orbitBy(right * KEY_STEP_DEGREES, -up * KEY_STEP_DEGREES)
  else navigation.setState(({ cursor }) => ({ cursor: add(cursor, stepOnScreen(chord)), hover: null }))
}

/** What a click at the cursor would do in the active view. */
function pressAtCursor(): void {
  const { tool, active } = useDisplay.getState()
  const { cursor, fieldMm } = navigation.getState()
  const frame = { ...activePlane(), centre: cursor, mmPerPixel: fieldMm / 500, width: 500, height: 500 }
  if (active.content !== '3d') TOOLS[tool].inView(active.content)?.(cursor, frame)
}

const step = (slices: number) => () => stepSlice(navigation, activePlane(), slices)
const magnify = (factor: number) => () => (inSpace() ? magnifyBy(factor) : zoom(navigation, factor))
const mixBy = (amount: number): (() => void) => change(({ mix }) => ({ mix: Math.min(1, Math.max(0, mix + amount)) }))
const inGroup = (group: string, actions: Omit<Action, 'group'>[]): Action[] =>
  actions.map((action) => ({ ...action, group }))

export const VIEW_ACTIONS: readonly Action[] = [
  ...MOUSE_GESTURES,
  ...inGroup('Moving about', [
    { label: 'Next slice', keys: ['F', 'ArrowRight', 'ArrowUp'], run: step(1) },
    { label: 'Previous slice', keys: ['B', 'ArrowLeft', 'ArrowDown'], run: step(-1) },
    { label: 'Move the cursor, or turn in 3D', keys: arrowKeys('Shift'), run: moveCursor },
    {
      label: 'Centre on the cursor',
      keys: ['Z'],
      run: () => navigation.setState(({ cursor }) => ({ centre: cursor })),
    },
    { label: 'Zoom in', keys: ['+', '='], run: magnify(1.25) },
    { label: 'Zoom out', keys: ['-'], run: magnify(0.8) },
    { label: 'Fit the sweep', keys: ['R'], run: fitViews },
  ]),
  ...inGroup('Layout', [
    { label: LAYOUTS['four-up'], keys: ['1'], run: () => setLayout('four-up') },
    { label: LAYOUTS['side-by-side'], keys: ['2'], run: () => setLayout('side-by-side') },
    { label: 'Maximise a view', keys: ['3', 'Double click'], run: () => toggleMaximised() },
    { label: 'Next plane', keys: ['P'], run: nextPlanes },
    {
      label: 'Planes by MRI, RAS or probe',
      keys: ['Shift+P'],
      run: change(({ alignment }) => ({ alignment: nextChoice(ALIGNMENTS, alignment) })),
    },
    {
      label: 'Radiological or neurological',
      keys: ['Shift+R'],
      run: change(({ convention }) => ({
        convention: convention === 'radiological' ? 'neurological' : 'radiological',
      })),
    },
  ]),
  ...inGroup('Display', [
    {
      label: 'Next kind of fusion',
      keys: ['U'],
      run: change(({ fusion }) => ({ fusion: nextChoice(FUSIONS, fusion) })),
    },
    { label: 'Fusion slider left', keys: ['['], run: mixBy(-0.1) },
    { label: 'Fusion slider right', keys: [']'], run: mixBy(0.1) },
    {
      label: 'MRI or ultrasound alone',
      keys: ['G'],
      run: change(({ mix }) => ({ fusion: 'blend', mix: mix > 0.5 ? 0 : 1 })),
    },
    { label: 'Next overlay', keys: ['O'], run: change(({ overlay }) => ({ overlay: nextChoice(OVERLAYS, overlay) })) },
    ...SWITCHES.map(({ name, label, key }) => ({
      label,
      keys: [key],
      run: change((display) => ({ [name]: !display[name] })),
    })),
    { label: 'Reset window and level', keys: ['Shift+W'], run: resetWindowLevels },
  ]),
  { group: 'Tools', label: 'Use the tool at the cursor', keys: ['Space'], run: pressAtCursor },
  {
    group: 'Correcting',
    label: 'Nudge the MRI',
    keys: arrowKeys('Alt'),
    run: (chord) => nudgeBy(applyToVector(usToPatientOf(currentCase()), stepOnScreen(chord))),
  },
]
