import { sharedArray, type ArrayType } from '../../../core/compute/compute.ts'
import type { Voxels } from '../../../core/geometry/volume.ts'
import { InputError } from '../../../core/job/input-error.ts'
import { bytesPerSample, SAMPLE_ARRAYS, type SampleType } from './sample-types.ts'

/** Real value = stored × slope + intercept. The voxels divide into as many equal runs as there are entries. */
export type Scaling = readonly { readonly slope: number; readonly intercept: number }[]

export const UNSCALED: Scaling = [{ slope: 1, intercept: 0 }]

/** Whether stored samples are already the voxels that we keep. All others become 32-bit floats. */
export function isKeptAsStored(type: SampleType, scaling: Scaling): boolean {
  return bytesPerSample(type) < 8 && scaling.every(({ slope, intercept }) => slope === 1 && intercept === 0)
}

export function allocateVoxels(type: SampleType, scaling: Scaling, count: number): Voxels {
  if (!scaling.every(({ slope, intercept }) => Number.isFinite(slope + intercept)))
    throw new InputError('The intensity scaling in the header is not a number. The file is damaged: export it again.')
  const Type = isKeptAsStored(type, scaling) ? SAMPLE_ARRAYS[type] : Float32Array
  try {
    // V8 does not count shared memory towards a collection, so a batch's earlier volumes would pile up. It does count
    // this buffer, which is never touched and so takes no memory.
    Buffer.allocUnsafeSlow(count * Type.BYTES_PER_ELEMENT)
    return sharedArray(Type as ArrayType<Voxels>, count)
  } catch (cause) {
    throw new InputError('The image is too large for the free memory. Close other programs, or crop it.', { cause })
  }
}

/** Puts the real values of stored samples into `voxels`, from index `first`. */
export function storeReal(samples: ArrayLike<number | bigint>, voxels: Voxels, first: number, scaling: Scaling): void {
  const runLength = voxels.length / scaling.length
  const end = first + samples.length
  for (let at = first; at < end;) {
    const run = Math.floor(at / runLength)
    const { slope, intercept } = scaling[run]
    const runEnd = Math.min(end, (run + 1) * runLength)
    for (; at < runEnd; at++) voxels[at] = Number(samples[at - first]) * slope + intercept
  }
}

/** Leaves NaN as the only mark of a voxel with no value. */
export function blankInfinities(voxels: Voxels): void {
  if (!(voxels instanceof Float32Array)) return
  for (let at = 0; at < voxels.length; at++) if (Math.abs(voxels[at]) === Infinity) voxels[at] = NaN
}
