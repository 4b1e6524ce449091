import { applyToPoint } from '../../core/geometry/affine.ts'
import { gridAround } from '../../core/geometry/grid.ts'
import { resample } from '../../core/geometry/resample.ts'
import { IDENTITY_TRANSFORM } from '../../core/geometry/transform.ts'
import { occupiedBounds, type Volume } from '../../core/geometry/volume.ts'
import { InputError } from '../../core/job/input-error.ts'
import type { Job } from '../../core/job/job.ts'
import { readRegion } from '../../engine/assess/read-region.ts'

/** Zeros and ones, cropped to the ones, because the window judges it again at every edit. */
export async function loadMask(path: string, job: Job): Promise<Volume> {
  const { mask } = (await readRegion([path], 0, {})).region
  if (!mask) throw new InputError(`${path}: It holds points, not a mask. Choose a volume.`)
  const { low, high } = occupiedBounds(mask, (value) => value > 0)!
  const corners = [low, high].map((voxel) => applyToPoint(mask.voxelToRas, voxel))
  const cropped = await resample(mask, gridAround(corners, mask.voxelToRas, 1), IDENTITY_TRANSFORM, job, 'nearest')
  return { ...cropped, voxels: Uint8Array.from(cropped.voxels, (value) => Number(value > 0)) }
}
