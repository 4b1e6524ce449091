import { invertTransform, type Transform } from '../../core/geometry/transform.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { formatTfm } from './transforms/format-tfm.ts'
import { descriptionOf, unknownExtension, type WriteOptions } from './write-options.ts'

/** Each format stores the direction that is its custom, and that is assumed on reading: `.xfm` holds MRI to ultrasound. */
export async function writeTransform(path: string, usToMri: Transform, options: WriteOptions = {}): Promise<void> {
  if (/\.(tfm|txt)$/i.test(path)) return writeAtomically(path, formatTfm(usToMri, descriptionOf(options)))
  if (!/\.xfm$/i.test(path)) throw unknownExtension(path, '.tfm or .xfm')
  const { writeXfm } = await import('./transforms/write-xfm.ts')
  return writeXfm(path, invertTransform(usToMri), descriptionOf(options))
}
