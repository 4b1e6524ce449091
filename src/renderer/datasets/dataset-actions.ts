import { IDENTITY } from '../../core/geometry/affine.ts'
import { anatomicalPlanes, type Plane } from '../../core/viewing/planes.ts'
import type { Action } from '../shell/actions.ts'
import { MOUSE_GESTURES } from '../viewer/gestures.ts'
import { createNavigation, stepSlice, zoom } from '../viewer/navigation.ts'
import { chosenCase, MODES, selectCase, useDatasets } from './dataset-store.ts'

/** Links all the views of the workspace. */
export const navigation = createNavigation()
export const PLANES = anatomicalPlanes(IDENTITY, 'radiological')

let activePlane: Plane = PLANES[0]

export function enterPlane(plane: Plane): void {
  activePlane = plane
}

const around = (index: number, count: number): number => (index + count) % count

function stepCase(by: number): void {
  const state = useDatasets.getState()
  const { cases } = state.dataset!
  const record = chosenCase(state)
  if (record) selectCase(cases[around(cases.indexOf(record) + by, cases.length)].id)
}

/** To the next or previous landmark, deformation or patch, whichever is being looked at. */
export function stepItem(by: number): void {
  useDatasets.setState((state) => {
    const record = chosenCase(state)
    if (!record) return {}
    const { landmarks, deformations, samples } = record
    if (state.mode === 'deformation') return { deformation: around(state.deformation + by, deformations.length) }
    if (state.mode === 'patches') return { sample: around(state.sample + by, samples.length) }
    if (landmarks.length === 0) return {}
    return { landmark: 1 + around((state.landmark ?? (by > 0 ? 0 : 1)) - 1 + by, landmarks.length) }
  })
}

const actions: Omit<Action, 'group'>[] = [
  ...Object.entries(MODES).map(([mode, label], n) => ({
    label,
    keys: [`${n + 1}`],
    run: () => useDatasets.setState({ mode: mode as keyof typeof MODES }),
  })),
  { label: 'Next case', keys: ['PageDown'], run: () => stepCase(1) },
  { label: 'Previous case', keys: ['PageUp'], run: () => stepCase(-1) },
  { label: 'Next landmark, deformation or patch', keys: ['.'], run: () => stepItem(1) },
  { label: 'Previous landmark, deformation or patch', keys: [','], run: () => stepItem(-1) },
  { label: 'Next slice', keys: ['F', 'ArrowRight', 'ArrowUp'], run: () => stepSlice(navigation, activePlane, 1) },
  { label: 'Previous slice', keys: ['B', 'ArrowLeft', 'ArrowDown'], run: () => stepSlice(navigation, activePlane, -1) },
  { label: 'Zoom in', keys: ['+', '='], run: () => zoom(navigation, 1.25) },
  { label: 'Zoom out', keys: ['-'], run: () => zoom(navigation, 0.8) },
  {
    label: 'MRI or ultrasound alone',
    keys: ['G'],
    run: () => useDatasets.setState(({ mix }) => ({ mix: mix > 0.5 ? 0 : 1 })),
  },
  { label: 'MRI edges', keys: ['E'], run: () => useDatasets.setState(({ edges }) => ({ edges: !edges })) },
]

export const DATASET_ACTIONS: readonly Action[] = [
  ...actions.map((action) => ({ ...action, group: 'Data set' })),
  ...MOUSE_GESTURES,
]
