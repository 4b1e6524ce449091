import { InputError } from '../../../core/job/input-error.ts'
import { peek, sizeOfInput, type ByteRange } from '../../files/byte-reader.ts'
import { findCompanion } from '../../files/find-companion.ts'
import { bytesPerSample } from './sample-types.ts'
import type { StoredVoxels } from './stored-voxels.ts'

// What NRRD and MetaImage share: lines of text, then the voxels, there or in another file.

const MAX_HEADER_BYTES = 2 ** 20

/** One character a byte, so that an index is also an offset. */
export async function headerText(path: string): Promise<string> {
  const length = Math.min(MAX_HEADER_BYTES, await sizeOfInput(path))
  return (await peek({ path, start: 0, compressed: false }, length)).toString('latin1')
}

/** Keyed in lower case without spaces. Lines without the separator are passed over. */
export function fieldsOf(header: string, separator: string): Map<string, string> {
  const lines = Buffer.from(header, 'latin1').toString().split('\n')
  return new Map(
    lines.flatMap((line) => {
      const at = line.indexOf(separator)
      return at < 0
        ? []
        : [[line.slice(0, at).replace(/\s/g, '').toLowerCase(), line.slice(at + separator.length).trim()] as const]
    }),
  )
}

export function findDataFile(headerPath: string, name: string): Promise<string> {
  if (/^LIST\b|%\d*d/.test(name))
    throw new InputError('Its voxels are spread over several files, which is not supported. Save it as one file.')
  return findCompanion(headerPath, () => [name])
}

/** `skip` is the header's count of bytes before the voxels, where -1 means that they end the file. */
export async function resolveSkip(
  range: ByteRange,
  skip: number,
  { count, type }: Pick<StoredVoxels, 'count' | 'type'>,
): Promise<number> {
  if (Number.isInteger(skip) && skip >= 0) return skip
  if (skip !== -1 || range.compressed)
    throw new InputError('The header gives an impossible data offset. Export the file again.')
  return Math.max(0, (await sizeOfInput(range.path)) - range.start - count * bytesPerSample(type))
}
