import { length, perAxis } from '../geometry/vec3.ts'
import { footprintOf } from './bulge-footprint.ts'
import { costOf, LEAST_FILL, STEEPEST, type Bulge, type ScoredBulge } from './bulge.ts'
import type { Scores } from './scores.ts'

/** How much a cell's score rises when it is moved by a displacement. */
export type Gain = (cell: number, xMm: number, yMm: number, zMm: number) => number

const [NARROWEST_MM, WIDEST_MM] = [5.5, 15]

/** Climbs by a pattern search over the bulge's seven numbers, once with each step. `caution` is the share of its cost that counts. */
export function climbBulge(
  scores: Scores,
  gainOf: Gain,
  seed: Bulge,
  stepsMm: readonly number[],
  caution = 1,
): ScoredBulge {
  const evaluate = (bulge: Bulge): ScoredBulge & { gain: number } => {
    const { centre, sigmaMm, vector } = bulge
    const { cells, weights, spread, fill } = footprintOf(scores, centre, sigmaMm)
    const allowed =
      sigmaMm >= NARROWEST_MM && sigmaMm <= WIDEST_MM && length(vector) <= STEEPEST * sigmaMm && fill >= LEAST_FILL
    let gain = allowed ? -caution * spread * costOf(bulge, fill) : -Infinity
    for (let n = 0; allowed && n < cells.length; n++)
      gain += gainOf(cells[n], weights[n] * vector[0], weights[n] * vector[1], weights[n] * vector[2])
    return { bulge, gain, merit: gain / spread }
  }
  let best = evaluate(seed)
  for (const stepMm of stepsMm) {
    for (let move = 0; move < 14; move++) {
      const nudge = (parameter: number): number => (parameter === move >> 1 ? stepMm * (move & 1 ? -1 : 1) : 0)
      const { centre, vector, sigmaMm } = best.bulge
      const tried = evaluate({
        centre: perAxis((axis) => centre[axis] + 1.5 * nudge(axis)),
        vector: perAxis((axis) => vector[axis] + nudge(3 + axis) / 2),
        sigmaMm: sigmaMm + nudge(6) / 2,
      })
      if (tried.gain > best.gain) best = tried
    }
  }
  return best
}
