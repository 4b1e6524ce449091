import type { Workspace } from '../compute/workspace.ts'
import type { Affine } from '../geometry/affine.ts'
import { add, dot, perAxis, scale, subtract, type Vec3 } from '../geometry/vec3.ts'
import { neighbourhoods, pooledSpread, type Neighbour } from './neighbours.ts'
import { rigidShifts } from './rigid-posterior.ts'
import { scoreIndex, type Scores } from './scores.ts'

/** What the images say about one cell, beyond the rigid fit. */
export interface LocalFit {
  readonly offset: Vec3
  /** Of the offset, along each axis, in mm². */
  readonly variance: number
  /** The agreement around the cell, in standard deviations of chance. */
  readonly support: number
}

/** The window whose scores are pooled to place a cell. */
const WINDOW_SIGMA_MM = 5
const SUPPORT_SIGMA_MM = 8
/** Log-likelihood for each standard deviation of score. */
const SHARPNESS = 1.3
// A cell mostly moves with its neighbours, and rarely on its own.
const NEIGHBOUR_SIGMA_MM = 6
const FOLLOWING_SIGMA_MM = 1
const BREAKAWAY_SIGMA_MM = 5
const BREAKAWAY_ODDS = 0.003
/** The share of their neighbours' offset that cells keep without evidence of their own. */
const PERSISTENCE = 0.9
const ROUNDS = 4

/** The weight of a set of displacements, with their weighted sum and sum of squares. */
interface Moments {
  readonly mass: number
  readonly sum: Vec3
  readonly squares: number
}

/** Lets each cell leave the rigid motion as far as its surroundings give evidence for. Scores must be in 1 mm steps. */
export function fitCells(scores: Scores, rigid: Affine, workspace: Workspace): LocalFit[] {
  const { cells } = scores
  const shifts = rigidShifts(cells, rigid)
  const likelihoods = neighbourhoods(cells, WINDOW_SIGMA_MM).map((around) => likelihoodCube(scores, around, workspace))
  const breakaways = likelihoods.map((cube, cell) =>
    weigh(scores, cube, shifts[cell], BREAKAWAY_SIGMA_MM, BREAKAWAY_ODDS),
  )
  const neighbours = neighbourhoods(cells, NEIGHBOUR_SIGMA_MM)

  let fits = shifts.map(() => ({ offset: [0, 0, 0] as Vec3, variance: 0 }))
  for (let round = 0; round < ROUNDS; round++) {
    fits = neighbours.map((around, cell) => {
      const expected = add(shifts[cell], scale(meanOffset(around, fits), PERSISTENCE))
      const [near, far] = [weigh(scores, likelihoods[cell], expected, FOLLOWING_SIGMA_MM, 1), breakaways[cell]]
      const mass = near.mass + far.mass
      const shift = scale(add(near.sum, far.sum), 1 / mass)
      return {
        offset: subtract(shift, shifts[cell]),
        variance: ((near.squares + far.squares) / mass - dot(shift, shift)) / 3,
      }
    })
  }

  const agreement = fits.map(({ offset }, cell) => scores.at(cell, ...add(shifts[cell], offset)))
  return neighbourhoods(cells, SUPPORT_SIGMA_MM).map((around, cell) => ({
    ...fits[cell],
    support:
      around.reduce((sum, other) => sum + other.weight * agreement[other.cell], 0) /
      pooledSpread(around, scores.variances),
  }))
}

function likelihoodCube(scores: Scores, around: readonly Neighbour[], { heap, compute }: Workspace): Float32Array {
  const { values, cubeLength } = scores
  const cube = heap.allocate(Float32Array, cubeLength)
  const gain = SHARPNESS / pooledSpread(around, scores.variances)
  for (const { cell, weight } of around)
    compute.kernels.addScaled(cube.byteOffset, values.byteOffset + 4 * cubeLength * cell, gain * weight, cubeLength)
  compute.kernels.exponentiate(cube.byteOffset, cubeLength)
  return cube
}

/** The moments of a likelihood times a Gaussian prior of total probability `odds`. */
function weigh(scores: Scores, likelihood: Float32Array, centre: Vec3, sigma: number, odds: number): Moments {
  const low = perAxis((axis) => Math.max(-scores.radius, Math.ceil(centre[axis] - 4 * sigma)))
  const [wx, wy, wz] = low.map((first, axis) => {
    const weights = new Float64Array(
      Math.max(0, Math.min(scores.radius, Math.floor(centre[axis] + 4 * sigma)) - first + 1),
    )
    for (let n = 0; n < weights.length; n++)
      weights[n] = Math.exp(-(((first + n - centre[axis]) / sigma) ** 2) / 2) / sigma
    return weights
  })
  let [mass, sumX, sumY, sumZ, squares] = [0, 0, 0, 0, 0]
  for (let k = 0, z = low[2]; k < wz.length; k++, z++) {
    for (let j = 0, y = low[1]; j < wy.length; j++, y++) {
      let rowMass = 0
      let rowSum = 0
      let rowSquares = 0
      for (let i = 0, x = low[0], at = scoreIndex(scores, x, y, z); i < wx.length; i++, x++) {
        const weight = wx[i] * likelihood[at + i]
        rowMass += weight
        rowSum += weight * x
        rowSquares += weight * x * x
      }
      const weight = odds * wy[j] * wz[k]
      mass += weight * rowMass
      sumX += weight * rowSum
      sumY += weight * rowMass * y
      sumZ += weight * rowMass * z
      squares += weight * (rowSquares + rowMass * (y * y + z * z))
    }
  }
  return { mass, sum: [sumX, sumY, sumZ], squares }
}

function meanOffset(around: readonly Neighbour[], fits: readonly { offset: Vec3 }[]): Vec3 {
  let [x, y, z, total] = [0, 0, 0, 0]
  for (const { cell, weight } of around) {
    x += weight * fits[cell].offset[0]
    y += weight * fits[cell].offset[1]
    z += weight * fits[cell].offset[2]
    total += weight
  }
  return [x / total, y / total, z / total]
}
