import type { ArrayType } from '../../../core/compute/compute.ts'
import type { Voxels } from '../../../core/geometry/volume.ts'
import { InputError } from '../../../core/job/input-error.ts'
import { TRUNCATED } from '../../files/about-file.ts'
import { discard, withBytes, type ByteRange } from '../../files/byte-reader.ts'
import { checkPromise, INFLATES_TOO_FAR, PADDING_BYTES } from './check-promise.ts'
import { allocateVoxels, blankInfinities, isKeptAsStored, storeReal, UNSCALED, type Scaling } from './real-values.ts'
import { bytesOf, bytesPerSample, SAMPLE_ARRAYS, swapInPlace, type SampleType } from './sample-types.ts'

/** One run of samples in a file, which is how NIfTI, MINC1, NRRD and MetaImage all hold their voxels. */
export interface StoredVoxels {
  readonly range: ByteRange
  /** Bytes between the start of the range and the first sample, counted after inflating. */
  readonly skip: number
  readonly count: number
  readonly type: SampleType
  readonly littleEndian: boolean
  readonly scaling?: Scaling
  /** Bytes that the header accounts for after the last sample. */
  readonly trailing?: number
}

const BLOCK_SAMPLES = 2 ** 19

/** Streams the samples into their final array, so that the file is never in memory as well. */
export async function readStoredVoxels(stored: StoredVoxels, signal?: AbortSignal): Promise<Voxels> {
  const { range, skip, count, type, littleEndian, scaling = UNSCALED, trailing = 0 } = stored
  await checkPromise(range, skip + count * bytesPerSample(type) + trailing)
  const voxels = allocateVoxels(type, scaling, count)
  const Samples = SAMPLE_ARRAYS[type] as ArrayType<Voxels>
  const staging = isKeptAsStored(type, scaling)
    ? null
    : new Samples(new ArrayBuffer(BLOCK_SAMPLES * Samples.BYTES_PER_ELEMENT), 0, BLOCK_SAMPLES)
  await withBytes(range, async (reader) => {
    await discard(reader, skip)
    for (let first = 0; first < count; first += BLOCK_SAMPLES) {
      signal?.throwIfAborted()
      const block = voxels.subarray(first, first + BLOCK_SAMPLES)
      const samples = staging?.subarray(0, block.length) ?? block
      if ((await reader.fill(bytesOf(samples))) < samples.byteLength) throw new InputError(TRUNCATED)
      if (!littleEndian) swapInPlace(bytesOf(samples), type)
      if (staging) storeReal(samples, voxels, first, scaling)
      blankInfinities(block)
    }
    // Only by reaching the end of compressed data is its checksum tested.
    if (range.compressed && (await discard(reader, trailing + PADDING_BYTES)) === trailing + PADDING_BYTES)
      throw new InputError(INFLATES_TOO_FAR)
  })
  return voxels
}
