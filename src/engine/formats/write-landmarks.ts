import type { LandmarkPair } from '../../core/landmarks/landmarks.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { formatTag } from './landmarks/tag.ts'
import { descriptionOf, unknownExtension, type WriteOptions } from './write-options.ts'

const COLUMNS = ['label', 'mri_r', 'mri_a', 'mri_s', 'us_r', 'us_a', 'us_s']

/** MNI tag points or CSV, by the path's extension. */
export async function writeLandmarks(
  path: string,
  pairs: readonly LandmarkPair[],
  options: WriteOptions = {},
): Promise<void> {
  if (/\.tag$/i.test(path)) return writeAtomically(path, formatTag(pairs, descriptionOf(options)))
  if (!/\.csv$/i.test(path)) throw unknownExtension(path, '.tag or .csv')
  const { toCsv } = await import('../files/csv.ts')
  const rows = pairs.map(({ label, mri, us }) =>
    Object.fromEntries([label, ...mri, ...us].map((cell, n) => [COLUMNS[n], cell])),
  )
  return writeAtomically(path, toCsv(rows, COLUMNS))
}
