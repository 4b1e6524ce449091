import type { Transform } from '../../core/geometry/transform.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { formatTfm } from './transforms/format-tfm.ts'
import type { WriteOptions } from './write-volume.ts'

/** Stores the point mapping as it is given, so `usToMri` makes the ultrasound ITK's fixed image. */
export async function writeTransform(
  path: string,
  transform: Transform,
  { description = '' }: WriteOptions = {},
): Promise<void> {
  await writeAtomically(path, formatTfm(transform, description))
}
