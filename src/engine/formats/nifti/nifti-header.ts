import { InputError } from '../../../core/job/input-error.ts'
import { TRUNCATED } from '../../files/about-file.ts'
import {
  bytesOf,
  bytesPerSample,
  numbersOf,
  SAMPLE_ARRAYS,
  samplesOf,
  type SampleType,
} from '../volumes/sample-types.ts'

type Place = readonly [offset: number, type: SampleType]

/** Each field's length, and its place in NIfTI-1 and in NIfTI-2, from nifti1.h and nifti2.h. */
const FIELDS = {
  sizeofHdr: [1, [0, 'int32'], [0, 'int32']],
  dim: [8, [40, 'int16'], [16, 'int64']],
  intentCode: [1, [68, 'int16'], [504, 'int32']],
  datatype: [1, [70, 'int16'], [12, 'int16']],
  bitpix: [1, [72, 'int16'], [14, 'int16']],
  pixdim: [8, [76, 'float32'], [104, 'float64']],
  voxOffset: [1, [108, 'float32'], [168, 'int64']],
  scaling: [2, [112, 'float32'], [176, 'float64']],
  xyztUnits: [1, [123, 'uint8'], [500, 'int32']],
  descrip: [80, [148, 'uint8'], [240, 'uint8']],
  qformCode: [1, [252, 'int16'], [344, 'int32']],
  sformCode: [1, [254, 'int16'], [348, 'int32']],
  quatern: [3, [256, 'float32'], [352, 'float64']],
  qoffset: [3, [268, 'float32'], [376, 'float64']],
  srow: [12, [280, 'float32'], [400, 'float64']],
  magic: [3, [344, 'uint8'], [4, 'uint8']],
} satisfies Record<string, [number, Place, Place]>

type Field = keyof typeof FIELDS
export type NiftiFields = Record<Field, readonly number[]>
export type NiftiHeader = NiftiFields & { readonly version: 1 | 2; readonly littleEndian: boolean }

export const HEADER_BYTES = { 1: 348, 2: 540 }
/** The header, and four bytes that say that no extension follows. */
export const WRITTEN_HEADER_BYTES = 352
export const INTENT = { displacement: 1006, vector: 1007 }

export const DATATYPES: Record<SampleType, number> = {
  uint8: 2,
  int16: 4,
  int32: 8,
  float32: 16,
  float64: 64,
  int8: 256,
  uint16: 512,
  uint32: 768,
  int64: 1024,
  uint64: 1280,
}

export function parseNiftiHeader(bytes: Buffer): NiftiHeader {
  if (bytes.length < 4) throw new InputError(TRUNCATED)
  const sizes = [bytes.readInt32LE(), bytes.readInt32BE()]
  const version = ([1, 2] as const).find((candidate) => sizes.includes(HEADER_BYTES[candidate]))
  if (!version) throw new InputError('This is not a NIfTI file, despite its name. Check its format.')
  if (bytes.length < HEADER_BYTES[version]) throw new InputError(TRUNCATED)
  const littleEndian = sizes[0] === HEADER_BYTES[version]
  const fields = Object.entries(FIELDS).map(([name, field]) => {
    const [offset, type] = field[version]
    const stored = bytes.subarray(offset, offset + field[0] * bytesPerSample(type))
    return [name, numbersOf(samplesOf(stored, type, littleEndian))]
  })
  return { ...(Object.fromEntries(fields) as NiftiFields), version, littleEndian }
}

/** A little-endian NIfTI-1 header. Fields left out are zero. */
export function formatNiftiHeader(fields: Partial<NiftiFields>): Buffer {
  const bytes = Buffer.alloc(WRITTEN_HEADER_BYTES)
  for (const [name, values] of Object.entries(fields)) {
    const [length, [offset, type]] = FIELDS[name as Field]
    bytesOf(new SAMPLE_ARRAYS[type](values)).copy(bytes, offset, 0, length * bytesPerSample(type))
  }
  return bytes
}
