import { create } from 'zustand'
import { estimateAt } from '../../../core/assessment/estimate-at.ts'
import type { WorkLandmark } from '../../../core/work/case-work.ts'
import { newLandmark } from '../../../core/work/edit-work.ts'
import { invertTransform, pointMapper } from '../../../core/geometry/transform.ts'
import { add, distance, subtract, type Vec3 } from '../../../core/geometry/vec3.ts'
import { jumpTo } from '../../viewer/navigation.ts'
import { useAssessment } from '../assessment/assessment-store.ts'
import { currentCase, editSweep, registrationOf, sweepOf, useCaseStore } from '../case/case-store.ts'
import { shownUsToMri } from '../correction/preview-store.ts'
import { navigation } from '../views/display-store.ts'

export type Side = 'mri' | 'us'

/** A pair being placed. It counts for nothing until the user accepts it. */
export interface Draft extends Partial<Record<Side, Vec3>> {
  /** The side that the matcher placed, until the user moves it. */
  readonly proposed?: Side
}

export const useLandmarkEditor = create<{ selectedId: string | null; draft: Draft | null }>(() => ({
  selectedId: null,
  draft: null,
}))

export const landmarks = (): readonly WorkLandmark[] => sweepOf(currentCase()).landmarks
const selectedLandmark = (): WorkLandmark | undefined =>
  landmarks().find(({ id }) => id === useLandmarkEditor.getState().selectedId)

/** Between the views' space and the coordinates of one side's own file. */
export const toFile = (side: Side, ras: Vec3): Vec3 =>
  side === 'us' ? ras : pointMapper(shownUsToMri(currentCase()))(ras)
export const toView = (side: Side, ras: Vec3): Vec3 =>
  side === 'us' ? ras : pointMapper(invertTransform(shownUsToMri(currentCase())))(ras)

function proposePartner(side: Side, point: Vec3): Vec3 | undefined {
  const map = useAssessment.getState().assessment?.estimate.map
  const { usToMri } = registrationOf(currentCase())
  if (!map) return undefined
  if (side === 'us') {
    const { vectorMm } = estimateAt(map, point)
    return vectorMm ? pointMapper(usToMri)(add(point, vectorMm)) : undefined
  }
  // The vectors start from the ultrasound's anatomy, so the way back is found by iteration.
  const arrival = pointMapper(invertTransform(usToMri))(point)
  let start = arrival
  for (let step = 0; step < 5; step++) {
    const { vectorMm } = estimateAt(map, start)
    if (!vectorMm) return undefined
    start = subtract(arrival, vectorMm)
  }
  return start
}

/** Puts one side of the draft at a point of the views. The other side follows until the user has placed it too. */
export function placeDraft(side: Side, ras: Vec3): void {
  const other = side === 'us' ? 'mri' : 'us'
  const point = toFile(side, ras)
  useLandmarkEditor.setState(({ draft }) => {
    if (draft?.[other] && draft.proposed !== other) return { draft: { [side]: point, [other]: draft[other] } }
    const partner = proposePartner(side, point)
    return { draft: { [side]: point, ...(partner && { [other]: partner, proposed: other }) } }
  })
}

export const discardDraft = (): void => useLandmarkEditor.setState({ draft: null })

export function acceptDraft(): void {
  const { mri, us, proposed } = useLandmarkEditor.getState().draft ?? {}
  if (!mri || !us) return
  const number =
    landmarks().reduce((highest, { label }) => Math.max(highest, Number(label) || 0), landmarks().length) + 1
  const added = { ...newLandmark({ label: `${number}`, mri, us }), proposed }
  editSweep((sweep) => ({ landmarks: [...sweep.landmarks, added] }))
  useLandmarkEditor.setState({ draft: null, selectedId: added.id })
}

export function changeLandmark(id: string, change: Partial<WorkLandmark>, gesture?: unknown): void {
  editSweep(
    (sweep) => ({ landmarks: sweep.landmarks.map((pair) => (pair.id === id ? { ...pair, ...change } : pair)) }),
    gesture,
  )
}

export function toggleSelected(flag: 'locked' | 'ignored'): void {
  const pair = selectedLandmark()
  if (pair) changeLandmark(pair.id, { [flag]: !pair[flag] })
}

export function deleteSelected(): void {
  const pair = selectedLandmark()
  if (pair && !pair.locked) editSweep((sweep) => ({ landmarks: sweep.landmarks.filter((other) => other !== pair) }))
}

export function goToLandmark(pair: WorkLandmark, side: Side = 'us'): void {
  useLandmarkEditor.setState({ selectedId: pair.id })
  jumpTo(navigation, toView(side, pair[side]))
}

/** Takes the views to the other point of the pair in hand, which often lies on another slice. */
export function goToPartner(): void {
  const pair = useLandmarkEditor.getState().draft ?? selectedLandmark()
  if (!pair?.mri || !pair.us) return
  const atUs = distance(navigation.getState().cursor, pair.us) < 1e-6
  navigation.setState({ cursor: atUs ? toView('mri', pair.mri) : pair.us, hover: null })
}

export function stepLandmark(step: 1 | -1): void {
  const from = landmarks().findIndex((pair) => pair === selectedLandmark())
  const next = landmarks().at((Math.max(from, step > 0 ? -1 : 0) + step) % landmarks().length)
  if (next) goToLandmark(next)
}

useCaseStore.subscribe(({ open }, before) => {
  if (open?.images !== before.open?.images) useLandmarkEditor.setState({ selectedId: null, draft: null })
})
