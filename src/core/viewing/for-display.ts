import { spacingMm, voxelCount } from '../geometry/grid.ts'
import { shrink } from '../geometry/resample.ts'
import type { Volume } from '../geometry/volume.ts'
import type { Job } from '../job/job.ts'
import { backgroundOf } from '../matching/background.ts'

/** WebGL draws nothing of a texture over 1 GB of floats, or with a longer side. Half that leaves room for the other image. */
const [MOST_VOXELS, LONGEST_SIDE] = [2 ** 27, 2048]

/** The volume, or a copy, in which zero stands for no data, as the views expect, whether the file uses NaN or some other value for that. */
export function forDisplay(volume: Volume): Volume {
  const background = backgroundOf(volume)
  if (background === 0 && !volume.voxels.includes(NaN)) return volume
  const voxels = volume.voxels.slice()
  for (let at = 0; at < voxels.length; at++) if (voxels[at] === background || Number.isNaN(voxels[at])) voxels[at] = 0
  return { ...volume, voxels }
}

/** The volume itself, unless it has to be averaged down before WebGL can hold it. */
export async function withinGraphics(volume: Volume, job: Job): Promise<Volume> {
  if (voxelCount(volume) <= MOST_VOXELS && Math.max(...volume.size) <= LONGEST_SIDE) return volume
  const spacings = spacingMm(volume)
  const tooLong = spacings.filter((_, axis) => volume.size[axis] > LONGEST_SIDE)
  const halved = tooLong.length > 0 ? tooLong : spacings.filter((_, axis) => volume.size[axis] > 1)
  return withinGraphics(await shrink(volume, 2 * Math.min(...halved), job), job)
}
