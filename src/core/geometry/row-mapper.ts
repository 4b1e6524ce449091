import { chain, IDENTITY, type Affine } from './affine.ts'
import type { Grid } from './grid.ts'
import { sharesAxes, splineRows } from './spline-rows.ts'
import { pointMapper, type Transform } from './transform.ts'

/** Maps the voxel centres of row `j` of slice `k`. The interleaved result is overwritten by the next call. */
export type RowMapper = (j: number, k: number) => Float64Array

/**
 * Prepares a transform for mapping every voxel of a grid. Affine steps, and a B-spline whose lattice shares the grid's
 * axes, cost a few multiplications a voxel. Anything else is mapped point by point.
 */
export function rowMapper(grid: Grid, transform: Transform): RowMapper {
  const steps = flatten(transform)
  const takeAffine = (): Affine => {
    let matrix = IDENTITY
    for (; steps[0]?.kind === 'affine'; steps.shift()) matrix = chain(matrix, steps[0].matrix)
    return matrix
  }
  const moved = { size: grid.size, voxelToRas: chain(grid.voxelToRas, takeAffine()) }
  const first = steps.at(0)
  let mapRow = affineRows(moved)
  if (first?.kind === 'displacement' && first.interpolation === 'bspline' && sharesAxes(moved, first.field)) {
    steps.shift()
    mapRow = splineRows(moved, first.field, takeAffine())
  }
  return steps.reduce(thenPointByPoint, mapRow)
}

function flatten(transform: Transform): Transform[] {
  return transform.kind === 'chain' ? transform.steps.flatMap(flatten) : [transform]
}

function affineRows({ size, voxelToRas }: Grid): RowMapper {
  const m = Float64Array.from(voxelToRas)
  const row = new Float64Array(3 * size[0])
  return (j, k) => {
    const x = m[1] * j + m[2] * k + m[3]
    const y = m[5] * j + m[6] * k + m[7]
    const z = m[9] * j + m[10] * k + m[11]
    for (let at = 0, i = 0; at < row.length; at += 3, i++) {
      row[at] = x + i * m[0]
      row[at + 1] = y + i * m[4]
      row[at + 2] = z + i * m[8]
    }
    return row
  }
}

function thenPointByPoint(mapRow: RowMapper, step: Transform): RowMapper {
  const map = pointMapper(step)
  return (j, k) => {
    const row = mapRow(j, k)
    for (let at = 0; at < row.length; at += 3) {
      const point = map([row[at], row[at + 1], row[at + 2]])
      row[at] = point[0]
      row[at + 1] = point[1]
      row[at + 2] = point[2]
    }
    return row
  }
}
