import { applyToPoint, chain, column, determinant, invertAffine, translation, type Affine } from './affine.ts'
import { length, perAxis, type Vec3 } from './vec3.ts'

/** Where voxel centres lie in RAS millimetres. The first axis varies fastest in memory. */
export interface Grid {
  readonly size: Vec3
  readonly voxelToRas: Affine
}

export const voxelCount = ({ size }: Grid): number => size[0] * size[1] * size[2]
export const voxelVolumeMm3 = (grid: Grid): number => Math.abs(determinant(grid.voxelToRas))
export const spacingMm = (grid: Grid): Vec3 => perAxis((axis) => length(column(grid.voxelToRas, axis)))

export function gridCentre(grid: Grid): Vec3 {
  return applyToPoint(
    grid.voxelToRas,
    perAxis((axis) => (grid.size[axis] - 1) / 2),
  )
}

/** The centres of the eight corner voxels. */
export function gridCorners(grid: Grid): Vec3[] {
  return Array.from({ length: 8 }, (_, corner) =>
    applyToPoint(
      grid.voxelToRas,
      perAxis((axis) => ((corner >> axis) & 1) * (grid.size[axis] - 1)),
    ),
  )
}

export function voxelOfIndex({ size }: Grid, index: number): Vec3 {
  return [index % size[0], Math.floor(index / size[0]) % size[1], Math.floor(index / (size[0] * size[1]))]
}

export function rasOfIndex(grid: Grid, index: number): Vec3 {
  return applyToPoint(grid.voxelToRas, voxelOfIndex(grid, index))
}

export function rasToVoxel(grid: Grid, ras: Vec3): Vec3 {
  return applyToPoint(invertAffine(grid.voxelToRas), ras)
}

/** The memory index of the voxel nearest to a point, or null outside the grid. */
export function nearestIndex(grid: Grid, ras: Vec3): number | null {
  return indexOfVoxel(grid, rasToVoxel(grid, ras).map(Math.round))
}

export function indexOfVoxel({ size: [nx, ny, nz] }: Grid, [i, j, k]: readonly number[]): number | null {
  return i >= 0 && j >= 0 && k >= 0 && i < nx && j < ny && k < nz ? i + nx * (j + ny * k) : null
}

/** The smallest block of a grid's lattice, extended as far as needed, that holds the points with `margin` voxels to spare. */
export function gridAround(points: readonly Vec3[], voxelToRas: Affine, margin = 0): Grid {
  const rasToLattice = invertAffine(voxelToRas)
  const voxels = points.map((point) => applyToPoint(rasToLattice, point))
  const low = perAxis((axis) => Math.floor(voxels.reduce((least, at) => Math.min(least, at[axis]), Infinity)) - margin)
  const high = perAxis((axis) => Math.ceil(voxels.reduce((most, at) => Math.max(most, at[axis]), -Infinity)) + margin)
  return { size: perAxis((axis) => high[axis] - low[axis] + 1), voxelToRas: chain(translation(low), voxelToRas) }
}
