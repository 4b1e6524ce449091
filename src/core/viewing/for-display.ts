import type { Volume } from '../geometry/volume.ts'
import { backgroundOf } from '../matching/background.ts'

/** The volume, or a copy, in which zero stands for no data, as the views expect, whether the file uses NaN or some other value for that. */
export function forDisplay(volume: Volume): Volume {
  const background = backgroundOf(volume)
  if (background === 0 && !volume.voxels.includes(NaN)) return volume
  const voxels = volume.voxels.slice()
  for (let at = 0; at < voxels.length; at++) if (voxels[at] === background || Number.isNaN(voxels[at])) voxels[at] = 0
  return { ...volume, voxels }
}
