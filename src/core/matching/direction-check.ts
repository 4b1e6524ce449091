import type { Workspace } from '../compute/workspace.ts'
import { millimetres } from '../display/words.ts'
import { applyToPoint } from '../geometry/affine.ts'
import { chainTransforms, invertTransform, pointMapper, type Transform } from '../geometry/transform.ts'
import { distance } from '../geometry/vec3.ts'
import type { Volume } from '../geometry/volume.ts'
import { motionInRas, preparePair, type Pair } from './pair.ts'
import { isTrustworthy, placeQuietly } from './trust.ts'

/** The inverse fits clearly better when it leaves under this share of the error, and this much less of it. */
const BETTER_SHARE = 0.6
const BETTER_BY_MM = 1.5
const SAMPLES = 200

/**
 * Says so when the registration fits the images clearly better the other way round. `corrected` is the trustworthy
 * match's `usToMri`; without one, the search is repeated from the inverse.
 */
export async function directionDoubts(
  pair: Pair,
  mri: Volume,
  corrected: Transform | null,
  workspace: Workspace,
): Promise<string[]> {
  const { sweep, usToMri } = pair
  const inverse = invertTransform(usToMri)
  const every = Math.ceil(sweep.probes.length / SAMPLES)
  const points = sweep.probes
    .filter((_, n) => n % every === 0)
    .map((probe) => applyToPoint(sweep.grid.voxelToRas, probe))
  const separation = (a: Transform, b: Transform): number => {
    const [mapA, mapB] = [pointMapper(a), pointMapper(b)]
    return points.reduce((sum, point) => sum + distance(mapA(point), mapB(point)), 0) / points.length
  }
  if (!(separation(usToMri, inverse) > BETTER_BY_MM)) return []

  const truth = corrected ?? (await correctionFrom(await preparePair(sweep, mri, inverse, workspace), workspace))
  if (!truth) return []
  const [givenMm, inverseMm] = [separation(usToMri, truth), separation(inverse, truth)]
  if (!(inverseMm < BETTER_SHARE * givenMm && inverseMm < givenMm - BETTER_BY_MM)) return []
  return [
    `The inverse of this registration fits the images clearly better (${millimetres(inverseMm)} against ${millimetres(givenMm)}), so its direction may be reversed. Try the other direction (--transform-direction).`,
  ]
}

async function correctionFrom(pair: Pair, workspace: Workspace): Promise<Transform | null> {
  const placement = await placeQuietly(pair, workspace)
  return isTrustworthy(placement) ? chainTransforms(motionInRas(pair.sweep, placement.motion), pair.usToMri) : null
}
