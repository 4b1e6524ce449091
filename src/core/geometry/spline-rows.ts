import { chain, invertAffine, type Affine } from './affine.ts'
import { bsplineBasis } from './displacement.ts'
import type { Grid } from './grid.ts'
import type { VectorField } from './volume.ts'

/** Axes count as shared when a thousand voxels drift by less than a ten-thousandth of a node. */
const DRIFT = 1e-7

const voxelToNode = (grid: Grid, lattice: Grid): Affine => chain(grid.voxelToRas, invertAffine(lattice.voxelToRas))

export function sharesAxes(grid: Grid, lattice: Grid): boolean {
  const toNode = voxelToNode(grid, lattice)
  return [1, 2, 4, 6, 8, 9].every((entry) => Math.abs(toNode[entry]) <= DRIFT)
}

interface AxisTaps {
  /** The run of nodes that the grid touches. */
  readonly start: number
  readonly count: number
  /** For each voxel, the first of its four nodes within that run, and their weights, which are zero off the lattice. */
  readonly first: Int32Array
  readonly weights: Float64Array
}

function axisTaps(voxels: number, nodes: number, step: number, offset: number): AxisTaps {
  const first = new Int32Array(voxels)
  const weights = new Float64Array(4 * voxels)
  const four = new Float64Array(4)
  for (let voxel = 0; voxel < voxels; voxel++) {
    const node = offset + step * voxel
    first[voxel] = bsplineBasis(Math.max(1, Math.min(node, nodes - 2 - 1e-9)), four)
    if (node >= 1 && node <= nodes - 2) weights.set(four, 4 * voxel)
  }
  const start = Math.min(first[0], first[voxels - 1])
  return { start, count: Math.abs(first[voxels - 1] - first[0]) + 4, first: first.map((node) => node - start), weights }
}

/**
 * Rows of a grid through a cubic B-spline that shares its axes, and then through `after`. The spline is summed one axis
 * at a time: the lattice to a plane for each slice, to a line for each row, and to four terms a voxel.
 */
export function splineRows(grid: Grid, field: VectorField, after: Affine): (j: number, k: number) => Float64Array {
  const toNode = voxelToNode(grid, field)
  const [x, y, z] = [0, 1, 2].map((axis) =>
    axisTaps(grid.size[axis], field.size[axis], toNode[5 * axis], toNode[4 * axis + 3]),
  )
  const undeformed = Float64Array.from(chain(grid.voxelToRas, after))
  const turn = Float64Array.from(after)
  const row = new Float64Array(3 * grid.size[0])
  const line = new Float64Array(3 * x.count)
  const plane = new Float64Array(line.length * y.count)
  const [nx, ny] = field.size
  let planeSlice = -1
  return (j, k) => {
    if (k !== planeSlice) {
      planeSlice = k
      for (let n = 0; n < y.count; n++) {
        const from = 3 * (x.start + nx * (y.start + n + ny * (z.start + z.first[k])))
        blend(plane, n * line.length, line.length, field.vectors, from, 3 * nx * ny, z.weights, 4 * k)
      }
      turnVectors(plane, turn)
    }
    blend(line, 0, line.length, plane, y.first[j] * line.length, line.length, y.weights, 4 * j)
    fillRow(row, undeformed, j, k, line, x.first, x.weights)
    return row
  }
}

/** The weighted sum of four runs of `count` numbers that lie `stride` apart. */
function blend(
  target: Float64Array,
  to: number,
  count: number,
  source: VectorField['vectors'],
  from: number,
  stride: number,
  weights: Float64Array,
  weightsAt: number,
): void {
  const w0 = weights[weightsAt]
  const w1 = weights[weightsAt + 1]
  const w2 = weights[weightsAt + 2]
  const w3 = weights[weightsAt + 3]
  for (let n = 0, at = from; n < count; n++, at++)
    target[to + n] =
      w0 * source[at] + w1 * source[at + stride] + w2 * source[at + 2 * stride] + w3 * source[at + 3 * stride]
}

function turnVectors(vectors: Float64Array, m: Float64Array): void {
  for (let at = 0; at < vectors.length; at += 3) {
    const x = vectors[at]
    const y = vectors[at + 1]
    const z = vectors[at + 2]
    vectors[at] = m[0] * x + m[1] * y + m[2] * z
    vectors[at + 1] = m[4] * x + m[5] * y + m[6] * z
    vectors[at + 2] = m[8] * x + m[9] * y + m[10] * z
  }
}

function fillRow(
  row: Float64Array,
  m: Float64Array,
  j: number,
  k: number,
  line: Float64Array,
  first: Int32Array,
  weights: Float64Array,
): void {
  const x = m[1] * j + m[2] * k + m[3]
  const y = m[5] * j + m[6] * k + m[7]
  const z = m[9] * j + m[10] * k + m[11]
  const dx = m[0]
  const dy = m[4]
  const dz = m[8]
  // The twelve coefficients stay in registers for as long as voxels share a cell.
  for (let i = 0; i < first.length;) {
    const cell = first[i]
    const at = 3 * cell
    const x0 = line[at],
      y0 = line[at + 1],
      z0 = line[at + 2]
    const x1 = line[at + 3],
      y1 = line[at + 4],
      z1 = line[at + 5]
    const x2 = line[at + 6],
      y2 = line[at + 7],
      z2 = line[at + 8]
    const x3 = line[at + 9],
      y3 = line[at + 10],
      z3 = line[at + 11]
    for (; i < first.length && first[i] === cell; i++) {
      const w0 = weights[4 * i]
      const w1 = weights[4 * i + 1]
      const w2 = weights[4 * i + 2]
      const w3 = weights[4 * i + 3]
      row[3 * i] = x + i * dx + w0 * x0 + w1 * x1 + w2 * x2 + w3 * x3
      row[3 * i + 1] = y + i * dy + w0 * y0 + w1 * y1 + w2 * y2 + w3 * y3
      row[3 * i + 2] = z + i * dz + w0 * z0 + w1 * z1 + w2 * z2 + w3 * z3
    }
  }
}
