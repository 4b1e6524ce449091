import { dot } from '../geometry/vec3.ts'
import type { Match } from './match.ts'

/** Below this support, a cell's surroundings agree with the MRI no better than chance. */
export const LEAST_SUPPORT = 2

/** What the matcher gets wrong, along each axis, however sure it is: it cannot see this error in its own scores. */
export const MODEL_ERROR_MM = 1
// How much of each sign of doubt turns out as error, on simulated patients.
const WEAK_MATCH_MM2 = 190
const NO_AGREEMENT_MM2 = 0.7
const DEFORMATION_SHARE = 0.05
const BULGE_SHARE = 0.25

/** The variance that the images leave in each cell's error vector, along each axis, in mm². */
export function imageVariances({ strength, local }: Match): number[] {
  return local.map(
    ({ offset, agreement, bulgeVariance }) =>
      WEAK_MATCH_MM2 / strength ** 2 +
      NO_AGREEMENT_MM2 * Math.exp(-2 * Math.max(0, agreement)) +
      DEFORMATION_SHARE * dot(offset, offset) +
      BULGE_SHARE * bulgeVariance,
  )
}
