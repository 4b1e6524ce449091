import type { VectorField, Volume } from '../../core/geometry/volume.ts'
import { gzipped } from '../files/gzipped.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { formatMincVolume } from './minc/format-minc1.ts'
import { formatNiftiField, formatNiftiVolume } from './nifti/format-nifti.ts'
import { formatNrrd } from './volumes/format-nrrd.ts'
import { descriptionOf, unknownExtension, type WriteOptions } from './write-options.ts'

const NIFTI = /\.nii(\.gz)?$/i

/** NIfTI-1, MINC1 or NRRD, by the path's extension. */
export async function writeVolume(path: string, volume: Volume, options: WriteOptions = {}): Promise<void> {
  const description = descriptionOf(options)
  if (NIFTI.test(path)) return writeParts(path, formatNiftiVolume(volume, description))
  if (/\.mnc(\.gz)?$/i.test(path)) return writeParts(path, formatMincVolume(volume, description))
  if (/\.nrrd$/i.test(path)) return writeAtomically(path, formatNrrd(volume, description))
  throw unknownExtension(path, '.nii.gz, .nii, .mnc or .nrrd')
}

/** A displacement field in NIfTI, as ITK reads it. */
export async function writeVectorField(path: string, field: VectorField, options: WriteOptions = {}): Promise<void> {
  if (!NIFTI.test(path)) throw unknownExtension(path, '.nii.gz or .nii')
  return writeParts(path, formatNiftiField(field, descriptionOf(options)))
}

function writeParts(path: string, parts: Uint8Array[]): Promise<void> {
  return writeAtomically(path, /\.gz$/i.test(path) ? gzipped(parts) : parts)
}
