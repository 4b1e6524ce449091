import { applyToPoint } from '../geometry/affine.ts'
import { distance } from '../geometry/vec3.ts'
import type { Match } from './match.ts'

/** Below this support, a cell's surroundings agree with the MRI no better than chance. */
export const LEAST_SUPPORT = 2

/** What the matcher gets wrong, along each axis, however sure it is: it cannot see this error in its own scores. */
export const MODEL_ERROR_MM = 0.95
// How much of each sign of doubt turns out as error, on simulated patients.
const RIGID_SHARE = 0.35
const LOCAL_SHARE = 0.45

/** The variance that the images leave in each cell's error vector, along each axis, in mm². */
export function imageVariances({ rigid, cells, local }: Match): number[] {
  return cells.centres.map((centre, cell) => {
    const placed = applyToPoint(rigid.motion, centre)
    const rigidVariance =
      rigid.deviations.reduce((sum, other) => sum + distance(applyToPoint(other, centre), placed) ** 2, 0) / 3
    return RIGID_SHARE * rigidVariance + LOCAL_SHARE * local[cell].variance
  })
}
