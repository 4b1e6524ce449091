import type { Voxels } from '../../../core/geometry/volume.ts'
import { InputError } from '../../../core/job/input-error.ts'
import { storeReal, type Scaling } from '../volumes/real-values.ts'
import { bytesPerSample, integerType, samplesOf, type SampleType } from '../volumes/sample-types.ts'
import type { DicomFile } from './dicom-file.ts'
import { TAG } from './tags.ts'

export interface PixelFormat {
  readonly columns: number
  readonly rows: number
  readonly type: SampleType
  readonly bitsStored: number
  readonly inverted: boolean
}

/** The volume that slices are decoded into. */
export interface PixelTarget {
  readonly format: PixelFormat
  readonly scaling: Scaling
  readonly voxels: Voxels
}

export const frameBytes = ({ columns, rows, type }: PixelFormat): number => columns * rows * bytesPerSample(type)

export function pixelFormatOf({ header }: DicomFile): PixelFormat {
  const photometric = header.string(TAG.photometric) ?? 'MONOCHROME2'
  if ((header.uint16(TAG.samplesPerPixel) ?? 1) !== 1 || !photometric.startsWith('MONOCHROME'))
    throw new InputError(
      'Its pixels are in colour, as in a screen capture or Doppler. Export the volume as grey levels.',
    )
  const bits = header.uint16(TAG.bitsAllocated) ?? 0
  const bitsStored = header.uint16(TAG.bitsStored) ?? bits
  const type = integerType(header.uint16(TAG.pixelRepresentation) === 1, bits)
  if (!type || bits > 32 || bitsStored < 1 || bitsStored > bits)
    throw new InputError(`Pixels of ${bitsStored} bits in ${bits} are not supported. Export it with 8 or 16 bits.`)
  const [columns, rows] = [header.uint16(TAG.columns) ?? 0, header.uint16(TAG.rows) ?? 0]
  return { columns, rows, type, bitsStored, inverted: photometric === 'MONOCHROME1' }
}

export function storeSlice(
  { format, scaling, voxels }: PixelTarget,
  slice: number,
  bytes: Uint8Array,
  littleEndian: boolean,
): void {
  const samples = samplesOf(bytes, format.type, littleEndian) as Voxels
  // The bits above those stored may hold an overlay, and need not repeat the sign.
  if (format.bitsStored < 8 * samples.BYTES_PER_ELEMENT) {
    const [spare, signed] = [32 - format.bitsStored, format.type.startsWith('int')]
    for (let at = 0; at < samples.length; at++)
      samples[at] = signed ? (samples[at] << spare) >> spare : (samples[at] << spare) >>> spare
  }
  storeReal(samples, voxels, slice * samples.length, scaling)
}
