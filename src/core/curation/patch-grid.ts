import { chain, translation } from '../geometry/affine.ts'
import type { Grid } from '../geometry/grid.ts'
import { perAxis, type Vec3 } from '../geometry/vec3.ts'

export const patchCorner = (centreVoxel: Vec3, side: number): Vec3 =>
  perAxis((axis) => centreVoxel[axis] - (side - 1) / 2)

/** The block of a case's grid that a patch covers. */
export function patchGrid({ voxelToRas }: Grid, centreVoxel: Vec3, side: number): Grid {
  return { size: [side, side, side], voxelToRas: chain(translation(patchCorner(centreVoxel, side)), voxelToRas) }
}
