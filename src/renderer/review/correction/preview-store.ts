import { create } from 'zustand'
import type { Estimate } from '../../../core/assessment/assessment.ts'
import type { Registration } from '../../../core/work/case-work.ts'
import { addRegistration, usedLandmarks } from '../../../core/work/edit-work.ts'
import { landmarkCorrection, nudged, type Nudge } from '../../../core/correction/corrections.ts'
import type { Transform } from '../../../core/geometry/transform.ts'
import { add, type Vec3 } from '../../../core/geometry/vec3.ts'
import type { LandmarkModel } from '../../../core/landmarks/fit-landmarks.ts'
import { notifyFailure } from '../../shell/notify.ts'
import { useAssessment } from '../assessment/assessment-store.ts'
import {
  currentCase,
  editWork,
  parentOf,
  registrationOf,
  sweepOf,
  useCase,
  useCaseStore,
  usToPatientOf,
  type OpenCase,
} from '../case/case-store.ts'
import { navigation } from '../views/display-store.ts'

/** A correction that is shown but not yet part of the work. */
export interface Preview extends Pick<Registration, 'name' | 'origin' | 'usToMri'> {
  readonly nudge?: Nudge
}

interface PreviewState {
  readonly preview: Preview | null
  /** Shows what the preview, or else the active registration, corrects. */
  readonly showBefore: boolean
  readonly model: LandmarkModel
}

export const MODEL_NAMES: Record<LandmarkModel, string> = { rigid: 'Rigid', affine: 'Affine', bspline: 'B-spline' }

export const usePreview = create<PreviewState>(() => ({ preview: null, showBefore: false, model: 'rigid' }))

const show = (preview: Preview | null): void => usePreview.setState({ preview, showBefore: false })
export const discardPreview = (): void => show(null)

export function previewEstimated(): void {
  const usToMri = useAssessment.getState().assessment?.estimate.correctedUsToMri
  if (usToMri) show({ name: 'Estimated correction', origin: 'own-estimate', usToMri })
}

export function previewFit(): void {
  const { model } = usePreview.getState()
  try {
    const usToMri = landmarkCorrection(usedLandmarks(sweepOf(currentCase())), model)
    show({ name: `${MODEL_NAMES[model]} landmark fit`, origin: 'landmark-fit', usToMri })
  } catch (error) {
    notifyFailure('The landmarks give no fit', error)
  }
}

export function currentNudge(): Nudge {
  return (
    usePreview.getState().preview?.nudge ?? {
      shiftMm: [0, 0, 0],
      turnDegrees: [0, 0, 0],
      pivot: navigation.getState().cursor,
    }
  )
}

export function previewNudge(change: Partial<Nudge>): void {
  const open = currentCase()
  const nudge = { ...currentNudge(), ...change }
  const usToMri = nudged(registrationOf(open).usToMri, nudge, usToPatientOf(open))
  show({ name: 'Manual nudge', origin: 'manual', usToMri, nudge })
}

export const nudgeBy = (patientMm: Vec3): void => previewNudge({ shiftMm: add(currentNudge().shiftMm, patientMm) })

export function applyPreview(): void {
  const { preview } = usePreview.getState()
  if (!preview) return
  const { name, origin, usToMri } = preview
  const earlier = sweepOf(currentCase()).registrations.filter((other) => other.name.startsWith(name)).length
  editWork((work) => addRegistration(work, { name: earlier > 0 ? `${name} ${earlier + 1}` : name, origin, usToMri }))
}

/** The registration that a comparison shows as "before", when there is one. */
export function beforeOf(open: OpenCase, preview: Preview | null): Registration | undefined {
  return preview ? registrationOf(open) : parentOf(sweepOf(open), registrationOf(open))
}

export function toggleBefore(): void {
  usePreview.setState(({ preview, showBefore }) => ({
    showBefore: !showBefore && Boolean(beforeOf(currentCase(), preview)),
  }))
}

export function shownUsToMri(open: OpenCase, { preview, showBefore }: PreviewState = usePreview.getState()): Transform {
  return ((showBefore && beforeOf(open, preview)) || preview || registrationOf(open)).usToMri
}

/** The registration that the views draw. */
export function useShownUsToMri(): Transform {
  const state = usePreview()
  return useCase((open) => shownUsToMri(open, state))
}

/** The estimate for what the views draw, so that a map is never laid over a registration that it is not about. */
export function useShownEstimate(): Estimate | undefined {
  const usToMri = useShownUsToMri()
  return useAssessment(({ estimates }) => estimates.get(usToMri))
}

useCaseStore.subscribe(({ open }, { open: before }) => {
  if (!open || !before) return
  const fitIsOld =
    usePreview.getState().preview?.origin === 'landmark-fit' && sweepOf(open).landmarks !== sweepOf(before).landmarks
  if (fitIsOld || open.images !== before.images || registrationOf(open).usToMri !== registrationOf(before).usToMri)
    discardPreview()
})
