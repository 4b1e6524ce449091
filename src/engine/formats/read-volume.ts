import { basename } from 'node:path'
import type { Volume } from '../../core/geometry/volume.ts'
import { aboutFile } from '../files/about-file.ts'
import { seriesOfVolumes, singleSlice } from './volumes/image-file.ts'
import { openImage, type OpenOptions } from './volumes/open-image.ts'

export interface VolumeFile {
  /** Its voxels are in shared memory. */
  readonly volume: Volume
  readonly format: string
  readonly warnings: string[]
}

export function readVolume(path: string, options: OpenOptions = {}): Promise<VolumeFile> {
  return aboutFile(path, async () => {
    const image = await openImage(path, options)
    const { size, voxelToRas, format } = image
    if (image.vectors) throw seriesOfVolumes(3)
    if (size.includes(1)) throw singleSlice()
    const voxels = await image.read(options.signal)
    const warnings = image.warnings.map((warning) => `${basename(path)}: ${warning}`)
    return { volume: { size, voxelToRas, voxels }, format, warnings }
  })
}
