import type { Vec3 } from '../geometry/vec3.ts'
import type { Scores } from './scores.ts'

/** The cells that a Gaussian bulge moves, each by its weight times the bulge's vector. */
export interface Footprint {
  readonly cells: readonly number[]
  readonly weights: readonly number[]
  /** Of the gain by chance, when each cell's score has a spread of one. */
  readonly spread: number
  /** The share of the bulge that lies on cells with scores. */
  readonly fill: number
}

/** Cells that move by less than this share of the bulge's height are left out, and the rest hold this share of its volume. */
const LEAST_WEIGHT = 0.1
const SHARE_KEPT = 0.8

export function footprintOf(
  { cells: { centres, cellMm }, variances }: Scores,
  [x, y, z]: Vec3,
  sigmaMm: number,
): Footprint {
  const cells: number[] = []
  const weights: number[] = []
  const farthest = -2 * Math.log(LEAST_WEIGHT) * sigmaMm ** 2
  let total = 0
  for (let cell = 0; cell < centres.length; cell++) {
    const dx = centres[cell][0] - x
    const dy = centres[cell][1] - y
    const dz = centres[cell][2] - z
    const squared = dx * dx + dy * dy + dz * dz
    if (squared > farthest || variances[cell] === 0) continue
    const weight = Math.exp(-squared / (2 * sigmaMm * sigmaMm))
    cells.push(cell)
    weights.push(weight)
    total += weight
  }
  const whole = SHARE_KEPT * ((Math.sqrt(2 * Math.PI) * sigmaMm) / cellMm) ** 3
  return { cells, weights, spread: Math.sqrt(total) || Infinity, fill: total / whole }
}
