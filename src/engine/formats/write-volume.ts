import type { VectorField, Volume } from '../../core/geometry/volume.ts'
import { gzipped } from '../files/gzipped.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { formatNiftiField, formatNiftiVolume } from './volumes/format-nifti.ts'

export interface WriteOptions {
  /** One line kept in the file, such as the research notice. NIfTI keeps its first 79 bytes. */
  readonly description?: string
}

export async function writeVolume(
  path: string,
  volume: Volume,
  { description = '' }: WriteOptions = {},
): Promise<void> {
  await writeParts(path, formatNiftiVolume(volume, description))
}

/** A displacement field, as ITK reads it. */
export async function writeVectorField(
  path: string,
  field: VectorField,
  { description = '' }: WriteOptions = {},
): Promise<void> {
  await writeParts(path, formatNiftiField(field, description))
}

function writeParts(path: string, parts: Uint8Array[]): Promise<void> {
  return writeAtomically(path, /\.gz$/i.test(path) ? gzipped(parts) : parts)
}
