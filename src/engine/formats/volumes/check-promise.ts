import { InputError } from '../../../core/job/input-error.ts'
import { isGzip, peek, sizeOfInput, withBytes, type ByteRange } from '../../files/byte-reader.ts'

export const INFLATES_TOO_FAR =
  'It inflates to more data than its header declares. The file is damaged: export it again.'
/** How much may follow the voxels in a compressed file. */
export const PADDING_BYTES = 2 ** 16
/** Deflate cannot compress further than this. */
export const MAX_DEFLATE_RATIO = 1032
/** Below this, inflating is a quick enough way to find out, and names the cause more exactly. */
const QUICK_TO_INFLATE_BYTES = 64e6

/** Refuses a file that cannot hold the bytes that its header promises, without reading them. */
export async function checkPromise(range: ByteRange, promised: number): Promise<void> {
  const size = await sizeOfInput(range.path)
  const room = (size - range.start) * (range.compressed ? MAX_DEFLATE_RATIO : 1)
  if (promised > room)
    throw new InputError(
      `The file is truncated: its header promises ${promised.toLocaleString('en')} bytes, more than it holds. ` +
        'Copy or export it again.',
    )
  if (!range.compressed || promised < QUICK_TO_INFLATE_BYTES) return
  const plain = { ...range, compressed: false }
  if (!isGzip(await peek(plain, 2))) return
  // A gzip member ends with its inflated length, modulo 2³². Zero may be padding after it.
  const declared = (await peek({ ...plain, start: size - 4 }, 4)).readUInt32LE()
  if (declared === 0 || (declared - promised) >>> 0 < PADDING_BYTES || (await hasSecondMember(plain))) return
  throw new InputError(
    'The file is truncated or damaged: its compressed data is not the size that its header promises. ' +
      'Copy or export it again.',
  )
}

/** Parallel compressors such as bgzip join many members, and then the last one's length says nothing. */
function hasSecondMember(plain: ByteRange): Promise<boolean> {
  const magic = Buffer.of(0x1f, 0x8b, 0x08)
  const block = Buffer.alloc(2 ** 24)
  return withBytes({ ...plain, start: plain.start + 1 }, async (reader) => {
    for (let length; (length = await reader.fill(block)) > 0;) {
      const bytes = block.subarray(0, length)
      for (let at = bytes.indexOf(magic); at >= 0; at = bytes.indexOf(magic, at + 1)) {
        const [flags, level, system] = [bytes[at + 3], bytes[at + 8], bytes[at + 9]]
        if (flags < 32 && [0, 2, 4].includes(level) && (system < 20 || system === 255)) return true
      }
    }
    return false
  })
}
