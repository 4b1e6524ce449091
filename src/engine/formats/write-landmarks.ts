import type { LandmarkPair } from '../../core/landmarks/landmarks.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { formatTag } from './landmarks/tag.ts'
import type { WriteOptions } from './write-volume.ts'

export async function writeLandmarks(
  path: string,
  pairs: readonly LandmarkPair[],
  { description = '' }: WriteOptions = {},
): Promise<void> {
  await writeAtomically(path, formatTag(pairs, description))
}
