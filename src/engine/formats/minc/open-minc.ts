import { mkdtempDisposable, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { InputError } from '../../../core/job/input-error.ts'
import { aboutFile, TRUNCATED } from '../../files/about-file.ts'
import { peek, wholeFile, withBytes, type ByteRange, type ByteReader } from '../../files/byte-reader.ts'
import { HDF5_PREFIX_BYTES, isHdf5, promisedHdf5Bytes } from '../isolation/hdf5-size.ts'
import { runIsolated } from '../isolation/run-isolated.ts'
import { MAX_VOXELS } from '../limits.ts'
import { checkPromise, INFLATES_TOO_FAR, PADDING_BYTES } from '../volumes/check-promise.ts'
import type { ImageFile } from '../volumes/image-file.ts'

/** Doubles, with room for the header and for thumbnails. */
const MAX_MINC2_BYTES = 10 * MAX_VOXELS

export async function openMinc(path: string, signal?: AbortSignal): Promise<ImageFile> {
  const range = await wholeFile(path)
  const prefix = await peek(range, HDF5_PREFIX_BYTES)
  if (prefix.toString('latin1', 0, 3) === 'CDF') return (await import('./open-minc1.ts')).openMinc1(range)
  if (!isHdf5(prefix)) throw new InputError('This is not a MINC file, despite its name. Check its format.')
  const promised = promisedHdf5Bytes(prefix)
  await checkPromise(range, promised)
  if (promised > MAX_MINC2_BYTES)
    throw new InputError(`The file is too large: the limit is ${MAX_MINC2_BYTES / 1e9} GB. Crop or downsample it.`)
  const { voxels, ...layout } = await withPlainFile(range, promised, (plain) =>
    runIsolated('minc2', plain, promised, signal),
  )
  return { ...layout, format: 'MINC2', read: () => Promise.resolve(voxels) }
}

/** HDF5 is read by seeking, so a gzipped file is first inflated into a folder that only this user can read. */
async function withPlainFile<Result>(
  range: ByteRange,
  bytes: number,
  work: (path: string) => Promise<Result>,
): Promise<Result> {
  if (!range.compressed) return work(range.path)
  await using folder = await aboutFile(tmpdir(), () => mkdtempDisposable(join(tmpdir(), 'shiftscope-')))
  const path = join(folder.path, 'inflated.mnc')
  await withBytes(range, (reader) => writeFile(path, blocksOf(reader, bytes)))
  return await work(path)
}

async function* blocksOf(reader: ByteReader, promised: number): AsyncGenerator<Uint8Array> {
  const block = Buffer.alloc(2 ** 21)
  let total = 0
  for (let count; (count = await reader.fill(block)) > 0;) {
    total += count
    if (total > promised + PADDING_BYTES) throw new InputError(INFLATES_TOO_FAR)
    yield block.subarray(0, count)
  }
  if (total < promised) throw new InputError(TRUNCATED)
}
