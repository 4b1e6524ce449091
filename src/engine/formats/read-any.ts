import { aboutFile, warningsAbout } from '../files/about-file.ts'
import { readLandmarks, type LandmarkFile, type LandmarkOptions } from './read-landmarks.ts'
import { readTransform, type StoredTransform, type TransformOptions } from './read-transform.ts'
import { volumeOf, type VolumeFile } from './read-volume.ts'
import { readField } from './transforms/read-field.ts'
import type { OpenOptions } from './volumes/image-file.ts'
import { openImage } from './volumes/open-image.ts'

export type AnyFile =
  ({ kind: 'volume' } & VolumeFile) | ({ kind: 'landmarks' } & LandmarkFile) | ({ kind: 'transform' } & StoredTransform)

export type AnyOptions = OpenOptions & LandmarkOptions & TransformOptions

/** Reads a file as what its extension says. An image with three values a voxel is a displacement field. */
export async function readAny(path: string, options: AnyOptions = {}): Promise<AnyFile> {
  if (/\.(tag|fcsv|json|csv|tsv)$/i.test(path)) return { kind: 'landmarks', ...(await readLandmarks(path, options)) }
  if (/\.(tfm|txt|h5|hdf5|mat|xfm)$/i.test(path)) return { kind: 'transform', ...(await readTransform(path, options)) }
  return aboutFile(path, async () => {
    const image = await openImage(path, options)
    if (!image.vectors) return { kind: 'volume', ...(await volumeOf(path, image, options.signal)) }
    const stored = await readField(image, options)
    return { kind: 'transform', ...stored, warnings: warningsAbout(path, stored.warnings) }
  })
}
