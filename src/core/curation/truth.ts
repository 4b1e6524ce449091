import type { LoadedCase } from '../cases/loaded-case.ts'
import { applyToVector, column, fromColumns, type Affine } from '../geometry/affine.ts'
import { gridCorners, nearestIndex, type Grid } from '../geometry/grid.ts'
import { fitRigid } from '../geometry/rigid-fit.ts'
import { invertTransform, pointMapper, type Transform } from '../geometry/transform.ts'
import { cross, length, normalise } from '../geometry/vec3.ts'
import { InputError } from '../job/input-error.ts'
import { checkLandmarks, missesMm, whyNoFit, type LandmarkCheck } from '../landmarks/fit-landmarks.ts'
import { measuredErrorVectors } from '../landmarks/landmarks.ts'
import { fitSpline } from '../landmarks/spline-fit.ts'
import type { CaseRecord } from './dataset.ts'

const MAXIMUM_RESIDUAL_MM = 0.01

export interface CurationInput extends Pick<LoadedCase, 'mri' | 'us' | 'usToMri' | 'landmarks'> {
  /** Known for a simulated patient. Without it, the silver truth is fitted to the landmarks. */
  readonly trueUsToMri?: Transform
  /** Reasons, by the landmark's number from 1. */
  readonly excludedLandmarks?: ReadonlyMap<number, string>
}

export interface Truth extends Pick<CaseRecord, 'truth' | 'smallestJacobian' | 'landmarks'> {
  /** The direction that resampling the ultrasound into the MRI's frame needs. */
  readonly mriToUs: Transform
  /** The ultrasound's own axes, squared up and turned into the MRI's frame. */
  readonly axes: Affine
}

type Fit = Omit<Truth, 'landmarks'> & { readonly checks: readonly LandmarkCheck[] }

/** Throws an `InputError` when the landmarks give no truth that can be trusted. */
export function establishTruth(input: CurationInput): Truth {
  const { landmarks, trueUsToMri, excludedLandmarks } = input
  const acquired = measuredErrorVectors(landmarks, input.usToMri)
  const numbered = landmarks.map((pair, n) => ({
    number: n + 1,
    ...pair,
    acquiredMm: length(acquired[n]),
    excluded: excludedLandmarks?.get(n + 1) ?? null,
  }))
  const kept = numbered.filter(({ excluded }) => excluded === null)
  const { checks, ...fit } = trueUsToMri ? exactTruth(input.us, trueUsToMri) : silverTruth(input, kept)
  const residualsMm = missesMm(
    fit.mriToUs,
    landmarks.map(({ mri }) => mri),
    landmarks.map(({ us }) => us),
  )
  return {
    ...fit,
    landmarks: numbered.map((pair, n) => ({
      ...pair,
      residualMm: residualsMm[n],
      ...(checks[kept.indexOf(pair)] ?? { leaveOneOutMm: null, suspect: false }),
    })),
  }
}

function exactTruth(us: Grid, usToMri: Transform): Fit {
  const corners = gridCorners(us)
  const axes = turnedAxes(us, fitRigid(corners, corners.map(pointMapper(usToMri))))
  return { truth: 'exact', mriToUs: invertTransform(usToMri), axes, smallestJacobian: null, checks: [] }
}

function silverTruth(
  input: CurationInput,
  pairs: readonly (CurationInput['landmarks'][number] & { number: number })[],
): Fit {
  const obstacle = whyNoFit(pairs, 'bspline')
  if (obstacle) throw new InputError(obstacle)
  const [mri, us] = [pairs.map((pair) => pair.mri), pairs.map((pair) => pair.us)]
  const inSweep = us.filter((point) => input.us.voxels[nearestIndex(input.us, point) ?? -1]).length
  if (inSweep < pairs.length / 2)
    throw new InputError(
      `Only ${inSweep} of ${pairs.length} landmarks lie in the sweep. Check that they are this case's, in RAS, with the MRI's point first.`,
    )
  const axes = turnedAxes(input.us, fitRigid(us, mri))
  const { fromTo: mriToUs, smallestJacobian } = fitSpline(mri, us, axes)
  const checks = checkLandmarks(pairs, 'bspline')
  if (!(smallestJacobian > 0 && Math.max(...missesMm(mriToUs, mri, us)) < MAXIMUM_RESIDUAL_MM)) {
    const suspects = pairs.filter((_, n) => checks[n].suspect).map(({ number }) => number)
    const cure =
      suspects.length > 0 ? `Check or exclude landmark ${suspects.join(', ')}.` : 'Look for close pairs that disagree.'
    throw new InputError(`No registration passes through its landmarks without folding. ${cure}`)
  }
  return { truth: 'silver', mriToUs, axes, smallestJacobian, checks }
}

function turnedAxes({ voxelToRas }: Grid, rigid: Affine): Affine {
  const x = normalise(applyToVector(rigid, column(voxelToRas, 0)))
  const z = normalise(cross(x, applyToVector(rigid, column(voxelToRas, 1))))
  return fromColumns(x, cross(z, x), z, [0, 0, 0])
}
