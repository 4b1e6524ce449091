import { chain, RAS_TO_LPS, type Affine } from '../../core/geometry/affine.ts'
import type { Vec3 } from '../../core/geometry/vec3.ts'

// Each of these takes LPS to RAS, and RAS to LPS.

export const flipPoint = ([x, y, z]: Vec3): Vec3 => [0 - x, 0 - y, z]

/** For a matrix from voxels to the world. */
export const flipWorld = (voxelToWorld: Affine): Affine => chain(voxelToWorld, RAS_TO_LPS)

/** For a matrix from the world to the world. */
export const flipMapping = (matrix: Affine): Affine => chain(RAS_TO_LPS, matrix, RAS_TO_LPS)

export function flipVectorsInPlace<Vectors extends Float32Array | Float64Array>(interleaved: Vectors): Vectors {
  for (let at = 0; at < interleaved.length; at += 3) {
    interleaved[at] *= -1
    interleaved[at + 1] *= -1
  }
  return interleaved
}
