import type { Workspace } from '../compute/workspace.ts'
import type { Affine } from '../geometry/affine.ts'
import { add, type Vec3 } from '../geometry/vec3.ts'
import { neighbourhoods, pooledSpread, type Neighbour } from './neighbours.ts'
import { rigidShifts } from './rigid-posterior.ts'
import type { Scores } from './scores.ts'

/** What the images say about one cell, beyond the rigid fit. */
export interface LocalFit {
  readonly offset: Vec3
  /** The agreement around the cell, in standard deviations of chance. */
  readonly support: number
  /** The mean agreement of the cell and those next to it, each in its own standard deviations. */
  readonly agreement: number
}

/** Of the window whose scores are pooled to place a cell. Narrower ones follow what only one image shows. */
const WINDOW_SIGMA_MM = 8
const NEAR_SIGMA_MM = 5
/** Log-likelihood for each standard deviation of score. */
const SHARPNESS = 0.65
/** A cell is expected within this of its neighbours' mean offset. */
const FOLLOWING_SIGMA_MM = 1
const ROUNDS = 5
/** Offsets are tried in whole millimetres up to this. Anything larger is a bulge. */
const REACH_MM = 4
const SIDE = 2 * REACH_MM + 1
/** The kernels work on four floats at a time. */
const CUBE_LENGTH = 4 * Math.ceil(SIDE ** 3 / 4)

/** Lets each cell leave the rigid motion as far as its surroundings give evidence for. */
export function fitCells(scores: Scores, rigid: Affine, workspace: Workspace): LocalFit[] {
  const { cells, variances } = scores
  const shifts = rigidShifts(cells, rigid)
  const windows = neighbourhoods(cells, WINDOW_SIGMA_MM)
  const spreads = windows.map((around) => pooledSpread(around, variances))
  const cubes = shifts.map((shift, cell) => scoresAround(scores, cell, shift, workspace))
  const likelihoods = windows.map((around, cell) => likelihoodCube(cubes, around, SHARPNESS / spreads[cell], workspace))

  let offsets = shifts.map((): Vec3 => [0, 0, 0])
  for (let round = 0; round < ROUNDS; round++)
    offsets = windows.map((around, cell) => posteriorMean(likelihoods[cell], meanOffset(around, offsets)))

  const fitted = offsets.map((offset, cell) => scores.at(cell, ...add(shifts[cell], offset)))
  const standardised = fitted.map((score, cell) => score / Math.sqrt(variances[cell]) || 0)
  return neighbourhoods(cells, NEAR_SIGMA_MM).map((near, cell) => ({
    offset: offsets[cell],
    support: weightedSum(windows[cell], (other) => fitted[other]) / spreads[cell],
    agreement: weightedSum(near, (other) => standardised[other]) / weightedSum(near, () => 1),
  }))
}

function weightedSum(around: readonly Neighbour[], valueOf: (cell: number) => number): number {
  return around.reduce((sum, { cell, weight }) => sum + weight * valueOf(cell), 0)
}

function scoresAround(scores: Scores, cell: number, [x, y, z]: Vec3, { heap }: Workspace): Float32Array {
  const cube = heap.allocate(Float32Array, CUBE_LENGTH)
  for (let k = -REACH_MM, at = 0; k <= REACH_MM; k++) {
    for (let j = -REACH_MM; j <= REACH_MM; j++)
      for (let i = -REACH_MM; i <= REACH_MM; i++) cube[at++] = scores.at(cell, x + i, y + j, z + k)
  }
  return cube
}

function likelihoodCube(
  cubes: readonly Float32Array[],
  around: readonly Neighbour[],
  gain: number,
  { heap, compute }: Workspace,
): Float32Array {
  const cube = heap.allocate(Float32Array, CUBE_LENGTH)
  for (const { cell, weight } of around)
    compute.kernels.addScaled(cube.byteOffset, cubes[cell].byteOffset, gain * weight, CUBE_LENGTH)
  compute.kernels.exponentiate(cube.byteOffset, CUBE_LENGTH)
  return cube
}

/** Of a likelihood times a Gaussian prior around `expected`. */
function posteriorMean(likelihood: Float32Array, expected: Vec3): Vec3 {
  const [wx, wy, wz] = expected.map((centre) => {
    const weights = new Float64Array(SIDE)
    for (let n = 0; n < SIDE; n++) weights[n] = Math.exp(-(((n - REACH_MM - centre) / FOLLOWING_SIGMA_MM) ** 2) / 2)
    return weights
  })
  let [mass, sumX, sumY, sumZ] = [0, 0, 0, 0]
  for (let k = 0, at = 0; k < SIDE; k++) {
    for (let j = 0; j < SIDE; j++) {
      let rowMass = 0
      let rowSum = 0
      for (let i = 0; i < SIDE; i++) {
        const weight = wx[i] * likelihood[at++]
        rowMass += weight
        rowSum += weight * i
      }
      const weight = wy[j] * wz[k]
      mass += weight * rowMass
      sumX += weight * rowSum
      sumY += weight * rowMass * j
      sumZ += weight * rowMass * k
    }
  }
  return [sumX / mass - REACH_MM, sumY / mass - REACH_MM, sumZ / mass - REACH_MM]
}

function meanOffset(around: readonly Neighbour[], offsets: readonly Vec3[]): Vec3 {
  let [x, y, z, total] = [0, 0, 0, 0]
  for (const { cell, weight } of around) {
    x += weight * offsets[cell][0]
    y += weight * offsets[cell][1]
    z += weight * offsets[cell][2]
    total += weight
  }
  return [x / total, y / total, z / total]
}
