import memoize from 'memoize-one'
import { create } from 'zustand'
import { defaultWindowLevel, type WindowLevel } from '../../../core/display/window-level.ts'
import { applyToVector, IDENTITY, type Affine } from '../../../core/geometry/affine.ts'
import { spacingMm } from '../../../core/geometry/grid.ts'
import type { MapField } from '../../../core/viewing/map-slices.ts'
import { anatomicalPlanes, planesInUs, probePlanes, type Convention, type Plane } from '../../../core/viewing/planes.ts'
import { towardsProbe } from '../../../core/viewing/sweep-shape.ts'
import { createNavigation } from '../../viewer/navigation.ts'
import { currentCase, useCase, useCaseStore, usToPatientOf, type Images, type OpenCase } from '../case/case-store.ts'

export const LAYOUTS = { 'four-up': 'Three planes and 3D', 'side-by-side': 'Side by side' }
export const ALIGNMENTS = { mri: 'MRI’s axes', scanner: 'RAS axes', probe: 'Probe' }
export const FUSIONS = {
  blend: 'Blend',
  checkerboard: 'Checkerboard',
  swipe: 'Swipe',
  flicker: 'Flicker',
  edges: 'MRI edges',
}
export const OVERLAYS: Record<MapField | 'none', string> = {
  errorMm: 'Error',
  uncertaintyMm: 'Uncertainty',
  upperMm: 'Upper bound',
  none: 'No overlay',
}

export const SWITCHES = [
  { name: 'patches', label: 'Overlay as patches', key: 'Shift+O' },
  { name: 'contour', label: 'Tolerance contour', key: 'K' },
  { name: 'arrows', label: 'Error arrows', key: 'A' },
  { name: 'marks', label: 'Marks and tumour', key: 'H' },
  { name: 'crosshair', label: 'Crosshair', key: 'X' },
] as const

export type ToolName = 'cursor' | 'window' | 'ruler' | 'target' | 'landmark' | 'nudge'
/** What a view shows. */
export type Content = 'mri' | 'us' | 'fusion'
export interface Pane {
  /** Of the three planes. */
  readonly plane: number
  readonly content: Content | '3d'
}

export interface Display {
  readonly layout: keyof typeof LAYOUTS
  /** The first of the two planes that are shown side by side. */
  readonly firstPlane: number
  /** The view that the keys act on: the last one pointed at or focused. */
  readonly active: Pane
  readonly maximised: boolean
  readonly alignment: keyof typeof ALIGNMENTS
  readonly convention: Convention
  readonly fusion: keyof typeof FUSIONS
  /** From 0 to 1: the ultrasound's opacity, the size of the squares, or the place of the swipe. */
  readonly mix: number
  readonly windowLevels: Record<'mri' | 'us', WindowLevel>
  readonly overlay: keyof typeof OVERLAYS
  readonly overlayOpacity: number
  readonly patches: boolean
  readonly contour: boolean
  readonly arrows: boolean
  readonly crosshair: boolean
  readonly marks: boolean
  readonly tool: ToolName
  readonly panel: string
}

/** Of the usual window. The MRI would glare in a dark room, and a sweep's brightest echoes would leave its tissue murky. */
const WINDOW_WIDENING = { mri: 1.35, us: 0.75 }
const ANY_WINDOW = { window: 1, level: 0.5 }

export const useDisplay = create<Display>(() => ({
  layout: 'four-up',
  firstPlane: 0,
  active: { plane: 0, content: 'fusion' },
  maximised: false,
  alignment: 'mri',
  convention: 'radiological',
  fusion: 'blend',
  mix: 0.7,
  windowLevels: { mri: ANY_WINDOW, us: ANY_WINDOW },
  overlay: 'errorMm',
  overlayOpacity: 0.55,
  patches: false,
  contour: true,
  arrows: false,
  crosshair: true,
  marks: true,
  tool: 'cursor',
  panel: 'findings',
}))

export const navigation = createNavigation()

const viewPlanes = memoize(
  ({ mri, shape }: Images, usToPatient: Affine, alignment: Display['alignment'], convention: Convention): Plane[] => {
    const planes =
      alignment === 'probe'
        ? probePlanes(applyToVector(usToPatient, towardsProbe(shape)), convention)
        : anatomicalPlanes(alignment === 'mri' ? mri.voxelToRas : IDENTITY, convention)
    return planesInUs(planes, usToPatient)
  },
)

export function planesOf(
  open: OpenCase,
  { alignment, convention }: Pick<Display, 'alignment' | 'convention'> = useDisplay.getState(),
): Plane[] {
  return viewPlanes(open.images, usToPatientOf(open), alignment, convention)
}

export function usePlanes(): Plane[] {
  const alignment = useDisplay((display) => display.alignment)
  const convention = useDisplay((display) => display.convention)
  return useCase((open) => planesOf(open, { alignment, convention }))
}

export function setWindowLevel(image: 'mri' | 'us', windowLevel: WindowLevel): void {
  useDisplay.setState(({ windowLevels }) => ({ windowLevels: { ...windowLevels, [image]: windowLevel } }))
}

export function resetWindowLevels(): void {
  const [mri, us] = (['mri', 'us'] as const).map((image) => {
    const usual = defaultWindowLevel(currentCase().images[image])
    const window = usual.window * WINDOW_WIDENING[image]
    return { window, level: usual.level + (window - usual.window) / 2 }
  })
  useDisplay.setState({ windowLevels: { mri, us } })
}

export function fitViews(): void {
  const { shape, us, mri } = currentCase().images
  const stepMm = Math.max(0.5, Math.min(...spacingMm(us), ...spacingMm(mri)))
  navigation.setState({
    cursor: shape.centre,
    centre: shape.centre,
    fieldMm: 1.9 * shape.radiusMm,
    stepMm,
    hover: null,
  })
}

export function setLayout(layout: Display['layout']): void {
  useDisplay.setState(({ active }) => ({
    layout,
    maximised: false,
    active: { plane: active.plane, content: 'fusion' },
  }))
}

/** Moves the side-by-side views, or a maximised one, on to the next plane. */
export function nextPlanes(): void {
  useDisplay.setState(({ firstPlane, active }) => ({
    firstPlane: (firstPlane + 1) % 3,
    active: { ...active, plane: (active.plane + 1) % 3 },
  }))
}

useCaseStore.subscribe(({ open }, { open: before }) => {
  if (open?.images === before?.images) return
  resetWindowLevels()
  fitViews()
})
