import { invertAffine } from './affine.ts'
import { voxelCount, type Grid } from './grid.ts'
import { rowMapper } from './row-mapper.ts'
import { affineTransform, chainTransforms, type Transform } from './transform.ts'

/** Where each voxel centre goes, in the grid's own voxel coordinates, interleaved. */
export function mappedVoxels(grid: Grid, transform: Transform): Float64Array {
  const mapRow = rowMapper(grid, chainTransforms(transform, affineTransform(invertAffine(grid.voxelToRas))))
  const [nx, ny, nz] = grid.size
  const mapped = new Float64Array(3 * voxelCount(grid))
  for (let k = 0; k < nz; k++) for (let j = 0; j < ny; j++) mapped.set(mapRow(j, k), 3 * nx * (j + ny * k))
  return mapped
}

/**
 * The smallest Jacobian determinant over a grid, by differences between `mappedVoxels`; at zero or below, the transform
 * folds. With a `strength` below 1, it is that of the same displacements scaled down. The search ends at
 * the first slice with a value under `stopBelow`.
 */
export function smallestJacobian({ size }: Grid, mapped: Float64Array, strength = 1, stopBelow = -Infinity): number {
  const [nx, ny, nz] = size
  const dy = 3 * nx
  const dz = dy * ny
  const rest = 1 - strength
  let smallest = Infinity
  for (let k = 0; k < nz - 1 && smallest >= stopBelow; k++) {
    for (let j = 0; j < ny - 1; j++) {
      for (let at = j * dy + k * dz, end = at + dy - 3; at < end; at += 3) {
        const x = mapped[at]
        const y = mapped[at + 1]
        const z = mapped[at + 2]
        const xx = strength * (mapped[at + 3] - x) + rest
        const yx = strength * (mapped[at + 4] - y)
        const zx = strength * (mapped[at + 5] - z)
        const xy = strength * (mapped[at + dy] - x)
        const yy = strength * (mapped[at + dy + 1] - y) + rest
        const zy = strength * (mapped[at + dy + 2] - z)
        const xz = strength * (mapped[at + dz] - x)
        const yz = strength * (mapped[at + dz + 1] - y)
        const zz = strength * (mapped[at + dz + 2] - z) + rest
        const determinant = xx * (yy * zz - yz * zy) - xy * (yx * zz - yz * zx) + xz * (yx * zy - yy * zx)
        if (determinant < smallest) smallest = determinant
      }
    }
  }
  return smallest
}
