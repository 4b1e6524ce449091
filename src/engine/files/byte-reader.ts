import { open, stat } from 'node:fs/promises'
import { pipeline } from 'node:stream'
import { constants, createUnzip } from 'node:zlib'
import { InputError } from '../../core/job/input-error.ts'
import { TRUNCATED } from './about-file.ts'

/** Bytes in order, from a plain or a compressed file. */
export interface ByteReader {
  /** Fills `target`, and returns the number of bytes, which is smaller only at the end of the data. */
  fill(target: Uint8Array): Promise<number>
}

export interface ByteRange {
  readonly path: string
  /** Where the data begins in the file. */
  readonly start: number
  /** With gzip or zlib. */
  readonly compressed: boolean
}

// Each block of inflation is a round trip to a pool thread, so large ones keep that thread busy.
const INFLATE_BLOCK_BYTES = 2 ** 21

export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b

/** The size of a file that is about to be read. Pipes and devices are refused, since reading one may never end. */
export async function sizeOfInput(path: string): Promise<number> {
  const found = await stat(path)
  if (!found.isFile())
    throw new InputError(`This is a ${found.isDirectory() ? 'folder' : 'device or pipe'}, not a file.`)
  if (found.size === 0) throw new InputError('The file is empty. Copy or export it again.')
  return found.size
}

/** `peekBytes` says that only so many bytes are wanted, and that the state of the rest is of no concern. */
export async function withBytes<Result>(
  { path, start, compressed }: ByteRange,
  work: (reader: ByteReader) => Promise<Result>,
  peekBytes?: number,
): Promise<Result> {
  const file = await open(path)
  if (!compressed) {
    let position = start
    const readSome = async (target: Uint8Array): Promise<number> => {
      const { bytesRead } = await file.read(target, 0, target.length, position)
      position += bytesRead
      return bytesRead
    }
    return work(readerOf(readSome)).finally(() => file.close())
  }
  const chunkSize = Math.max(constants.Z_MIN_CHUNK, peekBytes ?? INFLATE_BLOCK_BYTES)
  const inflated = createUnzip({ chunkSize, finishFlush: peekBytes ? constants.Z_SYNC_FLUSH : constants.Z_FINISH })
  // Errors reach the reader through `inflated`, and the file closes with its stream.
  pipeline(file.createReadStream({ start, highWaterMark: chunkSize }), inflated, () => {})
  const blocks: AsyncIterator<Buffer, undefined> = inflated[Symbol.asyncIterator]()
  let block: Buffer = Buffer.alloc(0)
  const readSome = async (target: Uint8Array): Promise<number> => {
    if (block.length === 0) block = (await blocks.next()).value ?? block
    const copied = block.copy(target)
    block = block.subarray(copied)
    return copied
  }
  return work(readerOf(readSome)).finally(() => inflated.destroy())
}

function readerOf(readSome: (target: Uint8Array) => Promise<number>): ByteReader {
  return {
    async fill(target) {
      let filled = 0
      while (filled < target.length) {
        const count = await readSome(target.subarray(filled))
        if (count === 0) break
        filled += count
      }
      return filled
    },
  }
}

/** Up to `length` bytes from the start of a range. */
export async function peek(range: ByteRange, length: number): Promise<Buffer> {
  const bytes = Buffer.alloc(length)
  return bytes.subarray(0, await withBytes(range, (reader) => reader.fill(bytes), length))
}

/** All of a file, inflated if its first bytes say gzip, whatever its name says. */
export async function wholeFile(path: string): Promise<ByteRange> {
  await sizeOfInput(path)
  const plain = { path, start: 0, compressed: false }
  return { ...plain, compressed: isGzip(await peek(plain, 2)) }
}

/** Passes over up to `bytes`, and returns how many there were. */
export async function discard(reader: ByteReader, bytes: number): Promise<number> {
  const bin = Buffer.alloc(Math.min(bytes, INFLATE_BLOCK_BYTES))
  let discarded = 0
  while (discarded < bytes) {
    const count = await reader.fill(bin.subarray(0, bytes - discarded))
    if (count === 0) break
    discarded += count
  }
  return discarded
}

/** Exactly `length` bytes from `offset`, which is counted after inflating. */
export async function readAt(range: ByteRange, offset: number, length: number): Promise<Buffer> {
  const bytes = Buffer.alloc(length)
  await withBytes(range.compressed ? range : { ...range, start: range.start + offset }, async (reader) => {
    if (range.compressed) await discard(reader, offset)
    if ((await reader.fill(bytes)) < length) throw new InputError(TRUNCATED)
  })
  return bytes
}
