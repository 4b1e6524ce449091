import { InputError } from '../../../core/job/input-error.ts'
import { checkGrid, type ImageFile } from './image-file.ts'
import { openNifti } from './open-nifti.ts'

export interface OpenOptions {
  /** The number or UID of a DICOM series. */
  readonly series?: string
  /** Which image of a case this is, so that a question about it names the right option. */
  readonly role?: 'mri' | 'us'
  readonly signal?: AbortSignal
}

export async function openImage(path: string, _options: OpenOptions): Promise<ImageFile> {
  if (!/\.(nii|hdr|img)(\.gz)?$/i.test(path)) throw new InputError('The format is not recognised. Give a NIfTI file.')
  const image = await openNifti(path)
  checkGrid(image, image.vectors ? 3 : 1)
  return image
}
