import type { Task } from '../compute/compute.ts'
import { chain, invertAffine, translation } from '../geometry/affine.ts'
import { rowMapper } from '../geometry/row-mapper.ts'
import { affineTransform, chainTransforms, type Transform } from '../geometry/transform.ts'
import { perAxis, type Vec3 } from '../geometry/vec3.ts'
import { sampleLinear, type Volume } from '../geometry/volume.ts'

export interface PatchWork {
  /** On one isotropic grid. */
  readonly mri: Volume<Float32Array>
  readonly us: Volume<Float32Array>
  readonly deformedToMri: readonly Transform[]
  readonly places: readonly { deformation: number; centreVoxel: Vec3 }[]
  readonly side: number
  /** For each place, the MRI's patch and then the deformed ultrasound's. */
  readonly patches: Float32Array
  /** For each place, sums over its voxels: the error's three components and its length in voxels, and those with ultrasound. */
  readonly sums: Float64Array
}

/** Deforms only the voxels that the patches need, and measures the error in the same pass. Items are places. */
export const cutPatchesTask: Task<PatchWork> = {
  name: 'cut-patches',
  run: ({ mri, us, deformedToMri, places, side, patches, sums }, start, end) => {
    const rasToVoxel = affineTransform(invertAffine(us.voxelToRas))
    const [nx, ny] = mri.size
    for (let n = start; n < end; n++) {
      const { deformation, centreVoxel } = places[n]
      const corner = perAxis((axis) => centreVoxel[axis] - (side - 1) / 2)
      const grid = { size: perAxis(() => side), voxelToRas: chain(translation(corner), us.voxelToRas) }
      const mapRow = rowMapper(grid, chainTransforms(deformedToMri[deformation], rasToVoxel))
      const total = new Float64Array(5)
      for (let k = 0, at = 2 * n * side ** 3; k < side; k++) {
        for (let j = 0; j < side; j++, at += side) {
          const from = corner[0] + nx * (corner[1] + j + ny * (corner[2] + k))
          for (let i = 0; i < side; i++) patches[at + i] = mri.voxels[from + i]
          deformRow(us, mapRow(j, k), corner[0], corner[1] + j, corner[2] + k, patches, at + side * side * side, total)
        }
      }
      sums.set(total, 5 * n)
    }
  },
}

function deformRow(
  us: Volume,
  row: Float64Array,
  i: number,
  j: number,
  k: number,
  patches: Float32Array,
  to: number,
  total: Float64Array,
): void {
  for (let at = 0; at < row.length; at += 3, i++) {
    const value = sampleLinear(us, row[at], row[at + 1], row[at + 2])
    const x = row[at] - i
    const y = row[at + 1] - j
    const z = row[at + 2] - k
    patches[to++] = value
    total[0] += x
    total[1] += y
    total[2] += z
    total[3] += Math.sqrt(x * x + y * y + z * z)
    if (value !== 0) total[4]++
  }
}
