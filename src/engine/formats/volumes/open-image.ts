import { stat } from 'node:fs/promises'
import { InputError } from '../../../core/job/input-error.ts'
import { ownCorrectionWarnings } from '../marks.ts'
import { openNifti } from '../nifti/open-nifti.ts'
import { checkGrid, type ImageFile, type OpenOptions } from './image-file.ts'
import { openMetaImage } from './open-metaimage.ts'
import { openNrrd } from './open-nrrd.ts'

type Opener = (path: string, options: OpenOptions) => Promise<ImageFile>

// Readers that need a library load it on demand.
const OPENERS: [extension: RegExp, open: Opener][] = [
  [/\.(nii|hdr|img)(\.gz)?$/i, openNifti],
  [/\.mnc2?(\.gz)?$/i, async (path, { signal }) => (await import('../minc/open-minc.ts')).openMinc(path, signal)],
  [/\.(nrrd|nhdr)$/i, openNrrd],
  [/\.mh[ad]$/i, openMetaImage],
]

/** DICOM has no reliable extension, and is not counted. */
export const hasImageExtension = (path: string): boolean => OPENERS.some(([extension]) => extension.test(path))

export async function openImage(path: string, options: OpenOptions): Promise<ImageFile> {
  const isFile = !(await stat(path)).isDirectory()
  if (isFile && /\.z?raw(\.gz)?$/i.test(path))
    throw new InputError('Raw voxels have no geometry. Give their .mhd or .nhdr header.')
  const byExtension = OPENERS.find(([extension]) => isFile && extension.test(path))?.[1]
  const image = await (byExtension ?? (await import('../dicom/open-dicom.ts')).openDicom)(path, options)
  checkGrid(image, image.vectors ? 3 : 1)
  return { ...image, warnings: [...image.warnings, ...ownCorrectionWarnings(image.description)] }
}
