import type { Task } from '../compute/compute.ts'
import { invertAffine } from '../geometry/affine.ts'
import { sampleRow } from '../geometry/resample-slices.ts'
import { rowMapper, type RowMapper } from '../geometry/row-mapper.ts'
import { affineTransform, chainTransforms, type Transform } from '../geometry/transform.ts'
import type { Vec3 } from '../geometry/vec3.ts'
import type { Volume } from '../geometry/volume.ts'
import { copyPatch, patchCorner, patchGrid } from './patch-grid.ts'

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
    const patch = (index: number): Float32Array => patches.subarray(index * side ** 3, (index + 1) * side ** 3)
    for (let n = start; n < end; n++) {
      const { deformation, centreVoxel } = places[n]
      const [i, j, k] = patchCorner(centreVoxel, side)
      const grid = patchGrid(us, centreVoxel, side)
      const mapRow = rowMapper(grid, chainTransforms(deformedToMri[deformation], rasToVoxel))
      const total = sums.subarray(5 * n, 5 * n + 5)
      copyPatch(mri, centreVoxel, side, patch(2 * n))
      deformBlock(us, mapRow, i | 0, j | 0, k | 0, side, patch(2 * n + 1), total)
      total[4] = countNonZero(patch(2 * n + 1))
    }
  },
}

function deformBlock(
  us: Volume,
  mapRow: RowMapper,
  i: number,
  j: number,
  k: number,
  side: number,
  patch: Float32Array,
  total: Float64Array,
): void {
  for (let z = 0; z < side; z++) {
    for (let y = 0; y < side; y++) {
      const row = mapRow(y, z)
      sampleRow(us, row, patch, side * (y + side * z))
      addErrors(total, row, i, j + y, k + z)
    }
  }
}

/** Adds up how far a row that starts at voxel `i`, `j`, `k` has moved. */
function addErrors(total: Float64Array, row: Float64Array, i: number, j: number, k: number): void {
  let sumX = 0
  let sumY = 0
  let sumZ = 0
  let sumLength = 0
  for (let at = 0; at < row.length; at += 3, i++) {
    const x = row[at] - i
    const y = row[at + 1] - j
    const z = row[at + 2] - k
    sumX += x
    sumY += y
    sumZ += z
    sumLength += Math.sqrt(x * x + y * y + z * z)
  }
  total[0] += sumX
  total[1] += sumY
  total[2] += sumZ
  total[3] += sumLength
}

function countNonZero(values: Float32Array): number {
  let count = 0
  for (let at = 0; at < values.length; at++) if (values[at] !== 0) count++
  return count
}
