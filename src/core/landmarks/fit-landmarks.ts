import { median } from 'simple-statistics'
import type { LANDMARK_MODELS } from '../cases/choices.ts'
import { applyToPoint, determinant, type Affine } from '../geometry/affine.ts'
import { fitRigid } from '../geometry/rigid-fit.ts'
import { affineTransform, pointMapper, type Transform } from '../geometry/transform.ts'
import { distance, type Vec3 } from '../geometry/vec3.ts'
import { InputError } from '../job/input-error.ts'
import { fitAffine, principalSpreadsMm } from './affine-fit.ts'
import type { LandmarkPair } from './landmarks.ts'
import { fitSpline, splineLeaveOneOutMm } from './spline-fit.ts'

export type LandmarkModel = (typeof LANDMARK_MODELS)[number]

const MINIMUM_PAIRS: Record<LandmarkModel, number> = { rigid: 3, affine: 4, bspline: 3 }
const MAXIMUM_SPLINE_PAIRS = 300
/** Wider than a head: the coordinates are in other units, or one is mistyped. */
const MAXIMUM_SPAN_MM = 300
/** Points that leave a line or a plane by less than their own error don't determine the fit across it. */
const MINIMUM_SPREAD_MM = 0.5
/** A pair is suspect when the others miss it by more than this, and by more than `SUSPECT_RATIO` times their median. */
const SUSPECT_FLOOR_MM = 3
const SUSPECT_RATIO = 3

export interface LandmarkCheck {
  /** The miss of a fit to all the other pairs; null when they are too few to fit. */
  readonly leaveOneOutMm: number | null
  readonly suspect: boolean
}

export interface LandmarkFit {
  readonly usToMri: Transform
  readonly residualsMm: readonly number[]
  /** At zero or below, the fit folds or mirrors tissue and must not be used. */
  readonly smallestJacobian: number
}

/** Why these pairs can't be fitted, as a sentence for the user; null when they can. */
export function whyNoFit(pairs: readonly LandmarkPair[], model: LandmarkModel): string | null {
  if (pairs.length < MINIMUM_PAIRS[model])
    return `This fit needs at least ${MINIMUM_PAIRS[model]} landmark pairs, and has ${pairs.length}. Add more.`
  if (model === 'bspline' && pairs.length > MAXIMUM_SPLINE_PAIRS)
    return `A B-spline fit takes at most ${MAXIMUM_SPLINE_PAIRS} landmark pairs, and has ${pairs.length}. Keep fewer.`
  for (const points of sides(pairs)) {
    if (!points.every((point) => distance(point, points[0]) <= MAXIMUM_SPAN_MM))
      return `The landmarks are more than ${MAXIMUM_SPAN_MM} mm apart. Check that they are in millimetres and none is mistyped.`
    if (principalSpreadsMm(points)[model === 'affine' ? 2 : 1] < MINIMUM_SPREAD_MM)
      return `The landmarks lie nearly in one ${model === 'affine' ? 'plane' : 'line'}. Add a pair away from it.`
  }
  return null
}

/** Throws an `InputError` with `whyNoFit`'s sentence when there is no fit. */
export function fitLandmarks(pairs: readonly LandmarkPair[], model: LandmarkModel): LandmarkFit {
  const obstacle = whyNoFit(pairs, model)
  if (obstacle) throw new InputError(obstacle)
  const [us, mri] = sides(pairs)
  const { fromTo, smallestJacobian } = model === 'bspline' ? fitSpline(us, mri) : linearFit(LINEAR[model](us, mri))
  return { usToMri: fromTo, residualsMm: missesMm(fromTo, us, mri), smallestJacobian }
}

export function missesMm(fromTo: Transform, from: readonly Vec3[], to: readonly Vec3[]): number[] {
  const map = pointMapper(fromTo)
  return from.map((point, n) => distance(map(point), to[n]))
}

/** Judges each pair by all the others. Never throws: with too few pairs, there is nothing to report. */
export function checkLandmarks(pairs: readonly LandmarkPair[], model: LandmarkModel): LandmarkCheck[] {
  const errors = leaveOneOutMm(pairs, model)
  const suspects = new Set<LandmarkPair>()
  // A bad pair also spoils its neighbours' errors, so the worst is set aside before the next is judged.
  for (let [kept, keptErrors] = [pairs, errors]; keptErrors && suspects.size < pairs.length / 3;) {
    const worstMm = Math.max(...keptErrors)
    if (worstMm <= SUSPECT_FLOOR_MM) break
    const worst = keptErrors.indexOf(worstMm)
    const others = kept.toSpliced(worst, 1)
    keptErrors = leaveOneOutMm(others, model)
    if (!keptErrors || worstMm <= SUSPECT_RATIO * median(keptErrors)) break
    suspects.add(kept[worst])
    kept = others
  }
  return pairs.map((pair, n) => ({ leaveOneOutMm: errors?.[n] ?? null, suspect: suspects.has(pair) }))
}

const LINEAR = { rigid: fitRigid, affine: fitAffine }

function linearFit(matrix: Affine): { fromTo: Transform; smallestJacobian: number } {
  return { fromTo: affineTransform(matrix), smallestJacobian: determinant(matrix) }
}

function sides(pairs: readonly LandmarkPair[]): [us: Vec3[], mri: Vec3[]] {
  return [pairs.map(({ us }) => us), pairs.map(({ mri }) => mri)]
}

function leaveOneOutMm(pairs: readonly LandmarkPair[], model: LandmarkModel): number[] | null {
  if (pairs.length <= MINIMUM_PAIRS[model] || whyNoFit(pairs, model)) return null
  const [us, mri] = sides(pairs)
  if (model === 'bspline') return splineLeaveOneOutMm(us, mri)
  return us.map((point, n) =>
    distance(applyToPoint(LINEAR[model](us.toSpliced(n, 1), mri.toSpliced(n, 1)), point), mri[n]),
  )
}
