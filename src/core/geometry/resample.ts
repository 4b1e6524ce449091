import { sharedArray, type ArrayType } from '../compute/compute.ts'
import type { Job } from '../job/job.ts'
import { chain, scaling, translation } from './affine.ts'
import { spacingMm, voxelCount, type Grid } from './grid.ts'
import type { Interpolation } from './resample-slices.ts'
import { resampleTask, shrinkTask } from './resample.task.ts'
import type { Transform } from './transform.ts'
import { perAxis } from './vec3.ts'
import type { Volume, Voxels } from './volume.ts'

/** Below this ratio of spacings, linear interpolation alone already draws on every source voxel. */
const SHRINK_THRESHOLD = 1.25

/**
 * The volume as seen from a grid, with zero outside it. With `usToMri`, this puts an MRI on the ultrasound's grid.
 * Linear interpolation first averages away detail that is finer than the grid; `nearest` is for masks.
 */
export async function resample(
  volume: Volume,
  grid: Grid,
  gridToVolume: Transform,
  job: Job,
  interpolation: Interpolation = 'linear',
): Promise<Volume<Float32Array>> {
  const source = interpolation === 'linear' ? await shrink(volume, Math.min(...spacingMm(grid)), job) : shared(volume)
  const target = emptyVolume(grid)
  const resampling = { source, target, targetToSource: gridToVolume, interpolation }
  await job.compute.forEach(resampleTask, grid.size[2], resampling, job.signal)
  return target
}

/** Averages a volume down to about `coarsestMm` along the axes that are finer than that. The result is in shared memory. */
export async function shrink(volume: Volume, coarsestMm: number, job: Job): Promise<Volume> {
  const source = shared(volume)
  const ratios = spacingMm(volume).map((spacing) => coarsestMm / spacing)
  if (ratios.every((ratio) => ratio < SHRINK_THRESHOLD)) return source
  const size = perAxis((axis) => Math.ceil(volume.size[axis] / (ratios[axis] < SHRINK_THRESHOLD ? 1 : ratios[axis])))
  const widths = perAxis((axis) => volume.size[axis] / size[axis])
  const voxelToRas = chain(scaling(widths), translation(perAxis((axis) => (widths[axis] - 1) / 2)), volume.voxelToRas)
  const target = emptyVolume({ size, voxelToRas })
  await job.compute.forEach(shrinkTask, size[2], { source, target }, job.signal)
  return target
}

function emptyVolume({ size, voxelToRas }: Grid): Volume<Float32Array> {
  return { size, voxelToRas, voxels: sharedArray(Float32Array, voxelCount({ size, voxelToRas })) }
}

/** The same volume where workers can read it without a copy each. */
export function shared({ size, voxelToRas, voxels }: Volume): Volume {
  if (voxels.buffer instanceof SharedArrayBuffer) return { size, voxelToRas, voxels }
  const copy = sharedArray(voxels.constructor as ArrayType<Voxels>, voxels.length)
  copy.set(voxels)
  return { size, voxelToRas, voxels: copy }
}
