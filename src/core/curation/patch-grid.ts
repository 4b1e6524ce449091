import { chain, translation } from '../geometry/affine.ts'
import type { Grid } from '../geometry/grid.ts'
import { perAxis, type Vec3 } from '../geometry/vec3.ts'
import type { Volume } from '../geometry/volume.ts'

export const patchCorner = (centreVoxel: Vec3, side: number): Vec3 =>
  perAxis((axis) => centreVoxel[axis] - (side - 1) / 2)

/** The block of a case's grid that a patch covers. */
export function patchGrid({ voxelToRas }: Grid, centreVoxel: Vec3, side: number): Grid {
  return { size: [side, side, side], voxelToRas: chain(translation(patchCorner(centreVoxel, side)), voxelToRas) }
}

/** The patch must lie wholly inside the volume. */
export function copyPatch(
  { voxels, size }: Volume<Float32Array>,
  centreVoxel: Vec3,
  side: number,
  patch: Float32Array,
): void {
  const [i, j, k] = patchCorner(centreVoxel, side)
  for (let z = 0, to = 0; z < side; z++) {
    for (let y = 0; y < side; y++) {
      const from = (i + size[0] * (j + y + size[1] * (k + z))) | 0
      for (let x = 0; x < side; x++) patch[to++] = voxels[from + x]
    }
  }
}
