import { chain, invertAffine, type Affine } from './affine.ts'
import { bsplineBasis } from './displacement.ts'
import type { Grid } from './grid.ts'
import { pointMapper, type Transform } from './transform.ts'
import type { VectorField } from './volume.ts'

/** Maps the voxel centres of row `j` of slice `k`. The interleaved result is overwritten by the next call. */
export type RowMapper = (j: number, k: number) => Float64Array

/** Axes count as aligned when a thousand voxels drift by less than a ten-thousandth of a node. */
const ALIGNED = 1e-7

/**
 * Prepares a transform for mapping every voxel of a grid. Affine steps, and a B-spline whose lattice shares the grid's
 * axes, cost a few multiplications a voxel. Anything else is mapped point by point.
 */
export function rowMapper(grid: Grid, transform: Transform): RowMapper {
  const steps = flatten(transform)
  let toRas = grid.voxelToRas
  for (; steps[0]?.kind === 'affine'; steps.shift()) toRas = chain(toRas, steps[0].matrix)

  const row = new Float64Array(3 * grid.size[0])
  const first = steps.at(0)
  const addSpline =
    first?.kind === 'displacement' && first.interpolation === 'bspline'
      ? alignedSpline({ size: grid.size, voxelToRas: toRas }, first.field)
      : null
  const laterSteps = steps.slice(addSpline ? 1 : 0).map(rowStep)
  return (j, k) => {
    fillRow(row, toRas, j, k)
    addSpline?.(row, j, k)
    for (const step of laterSteps) step(row)
    return row
  }
}

function flatten(transform: Transform): Transform[] {
  return transform.kind === 'chain' ? transform.steps.flatMap(flatten) : [transform]
}

function fillRow(row: Float64Array, m: Affine, j: number, k: number): void {
  const x = m[1] * j + m[2] * k + m[3]
  const y = m[5] * j + m[6] * k + m[7]
  const z = m[9] * j + m[10] * k + m[11]
  const dx = m[0]
  const dy = m[4]
  const dz = m[8]
  for (let at = 0, i = 0; at < row.length; at += 3, i++) {
    row[at] = x + i * dx
    row[at + 1] = y + i * dy
    row[at + 2] = z + i * dz
  }
}

function rowStep(step: Transform): (row: Float64Array) => void {
  if (step.kind === 'affine') {
    const matrix = Float64Array.from(step.matrix)
    return (row) => applyToRow(matrix, row)
  }
  const map = pointMapper(step)
  return (row) => {
    for (let at = 0; at < row.length; at += 3) row.set(map([row[at], row[at + 1], row[at + 2]]), at)
  }
}

function applyToRow(m: Float64Array, row: Float64Array): void {
  for (let at = 0; at < row.length; at += 3) {
    const x = row[at]
    const y = row[at + 1]
    const z = row[at + 2]
    row[at] = m[0] * x + m[1] * y + m[2] * z + m[3]
    row[at + 1] = m[4] * x + m[5] * y + m[6] * z + m[7]
    row[at + 2] = m[8] * x + m[9] * y + m[10] * z + m[11]
  }
}

/** For each voxel along an axis, the first of its four nodes and their weights, which are zero off the lattice. */
interface AxisTaps {
  readonly first: Int32Array
  readonly weights: Float64Array
}

function axisTaps(voxels: number, nodes: number, step: number, offset: number): AxisTaps {
  const taps = { first: new Int32Array(voxels), weights: new Float64Array(4 * voxels) }
  const weights = new Float64Array(4)
  for (let voxel = 0; voxel < voxels; voxel++) {
    const node = offset + step * voxel
    taps.first[voxel] = bsplineBasis(Math.max(1, Math.min(node, nodes - 2 - 1e-9)), weights)
    if (node >= 1 && node <= nodes - 2) taps.weights.set(weights, 4 * voxel)
  }
  return taps
}

/** Sums the spline one axis at a time: the lattice to a plane for each slice, to a line for each row, then to voxels. */
function alignedSpline(grid: Grid, field: VectorField): ((row: Float64Array, j: number, k: number) => void) | null {
  const toNode = chain(grid.voxelToRas, invertAffine(field.voxelToRas))
  if ([1, 2, 4, 6, 8, 9].some((entry) => Math.abs(toNode[entry]) > ALIGNED)) return null
  const [x, y, z] = [0, 1, 2].map((axis) =>
    axisTaps(grid.size[axis], field.size[axis], toNode[5 * axis], toNode[4 * axis + 3]),
  )
  const line = new Float64Array(3 * field.size[0])
  const plane = new Float64Array(line.length * field.size[1])
  let planeSlice = -1
  return (row, j, k) => {
    if (k !== planeSlice) collapse(plane, field.vectors, z, (planeSlice = k))
    collapse(line, plane, y, j)
    addLine(row, line, x)
  }
}

function collapse(target: Float64Array, source: VectorField['vectors'], taps: AxisTaps, voxel: number): void {
  const stride = target.length
  const w0 = taps.weights[4 * voxel]
  const w1 = taps.weights[4 * voxel + 1]
  const w2 = taps.weights[4 * voxel + 2]
  const w3 = taps.weights[4 * voxel + 3]
  for (let n = 0, at = taps.first[voxel] * stride; n < stride; n++, at++)
    target[n] = w0 * source[at] + w1 * source[at + stride] + w2 * source[at + 2 * stride] + w3 * source[at + 3 * stride]
}

function addLine(row: Float64Array, line: Float64Array, { first, weights }: AxisTaps): void {
  for (let i = 0; i < first.length; i++) {
    const at = 3 * first[i]
    const w0 = weights[4 * i]
    const w1 = weights[4 * i + 1]
    const w2 = weights[4 * i + 2]
    const w3 = weights[4 * i + 3]
    row[3 * i] += w0 * line[at] + w1 * line[at + 3] + w2 * line[at + 6] + w3 * line[at + 9]
    row[3 * i + 1] += w0 * line[at + 1] + w1 * line[at + 4] + w2 * line[at + 7] + w3 * line[at + 10]
    row[3 * i + 2] += w0 * line[at + 2] + w1 * line[at + 5] + w2 * line[at + 8] + w3 * line[at + 11]
  }
}
