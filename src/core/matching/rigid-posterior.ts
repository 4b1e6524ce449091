import { CholeskyDecomposition, Matrix } from 'ml-matrix'
import { applyToPoint, chain, rotation, translation, type Affine } from '../geometry/affine.ts'
import { centroid, subtract, type Vec3 } from '../geometry/vec3.ts'
import { seededRandom } from '../numeric/random.ts'
import type { Cells } from './cells.ts'
import { chanceSpread, type Scores } from './scores.ts'

/** Rotations are measured as the distance that they move a point this far from the centre. */
const LEVER_MM = 20
const ROUNDS = 4
const DRAWS = 160
/** A motion that scores this share less than the best is e times less likely. Chance alone would make the peak far too sharp. */
const TEMPERATURE = 0.04

/**
 * The mean of the rigid motions near no motion, each weighted by its total score. No cell's score can fall below chance, so
 * cells that match nothing have no pull; and where the peak is a ridge or has twins, the mean is safer than the summit.
 * The draws are fixed, which makes the result a smooth function of the images.
 */
export function fitRigidMotion(scores: Scores, spreadMm: number): Affine {
  const pivot = centroid(scores.cells.centres)
  const motionOf = ([x, y, z, a, b, c]: number[]): Affine =>
    chain(rotation([a / LEVER_MM, b / LEVER_MM, c / LEVER_MM], pivot), translation([x, y, z]))
  const random = seededRandom('rigid')
  let centre = Array<number>(6).fill(0)
  let root = Matrix.eye(6).mul(spreadMm)
  for (let round = 0; round < ROUNDS; round++) {
    const half = Array.from({ length: DRAWS / 2 }, () => centre.map(() => random.normal()))
    const units = [...half, ...half.map((unit) => unit.map((value) => -value))]
    const draws = new Matrix(units).mmul(root.transpose()).addRowVector(centre).to2DArray()
    const totals = draws.map((draw) => totalScore(scores, motionOf(draw)))
    const top = Math.max(...totals, chanceSpread(scores))
    // Dividing by the density of the draws in full would let a few far ones take over, so half of it is undone.
    const weights = totals.map((total, n) =>
      Math.exp((total / top - 1) / TEMPERATURE + Math.hypot(...units[n]) ** 2 / 4),
    )
    const sum = weights.reduce((a, b) => a + b)
    centre = Matrix.rowVector(weights).mmul(new Matrix(draws)).div(sum).to1DArray()
    const spread = new Matrix(draws)
      .subRowVector(centre)
      .mulColumnVector(weights.map((weight) => Math.sqrt(weight / sum)))
    const covariance = spread.transpose().mmul(spread).mul(0.75).add(root.mmul(root.transpose()).mul(0.35))
    root = new CholeskyDecomposition(covariance.add(covariance.transpose()).div(2)).lowerTriangularMatrix
  }
  return motionOf(centre)
}

function totalScore(scores: Scores, m: Affine): number {
  const centres: readonly Vec3[] = scores.cells.centres
  let total = 0
  for (let cell = 0; cell < centres.length; cell++) {
    const x = centres[cell][0]
    const y = centres[cell][1]
    const z = centres[cell][2]
    total += scores.at(
      cell,
      m[0] * x + m[1] * y + m[2] * z + m[3] - x,
      m[4] * x + m[5] * y + m[6] * z + m[7] - y,
      m[8] * x + m[9] * y + m[10] * z + m[11] - z,
    )
  }
  return total
}

export function rigidShifts({ centres }: Cells, motion: Affine): Vec3[] {
  return centres.map((centre) => subtract(applyToPoint(motion, centre), centre))
}
