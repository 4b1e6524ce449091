import type { Volume } from '../../core/geometry/volume.ts'
import { aboutFile, warningsAbout } from '../files/about-file.ts'
import { saysSynthetic } from './marks.ts'
import { seriesOfVolumes, singleSlice, type ImageFile, type OpenOptions } from './volumes/image-file.ts'
import { openImage } from './volumes/open-image.ts'

export interface VolumeFile {
  /** Its voxels are in shared memory. */
  readonly volume: Volume
  readonly format: string
  readonly synthetic?: boolean
  readonly warnings: string[]
}

export function readVolume(path: string, options: OpenOptions = {}): Promise<VolumeFile> {
  return aboutFile(path, async () => volumeOf(path, await openImage(path, options), options.signal))
}

export async function volumeOf(path: string, image: ImageFile, signal?: AbortSignal): Promise<VolumeFile> {
  const { size, voxelToRas, format } = image
  const synthetic = saysSynthetic(image.description)
  if (image.vectors) throw seriesOfVolumes(3)
  if (size.includes(1)) throw singleSlice()
  const voxels = await image.read(signal)
  return { volume: { size, voxelToRas, voxels }, format, synthetic, warnings: warningsAbout(path, image.warnings) }
}
