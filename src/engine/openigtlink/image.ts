import type { ArrayType } from '../../core/compute/compute.ts'
import type { CoordinateSpace } from '../../core/cases/choices.ts'
import { chain, translation } from '../../core/geometry/affine.ts'
import { voxelCount, type Grid } from '../../core/geometry/grid.ts'
import { perAxis, scale, type Vec3 } from '../../core/geometry/vec3.ts'
import type { Volume, Voxels } from '../../core/geometry/volume.ts'
import { InputError } from '../../core/job/input-error.ts'
import { flipWorld } from '../formats/lps.ts'
import { checkGrid } from '../formats/volumes/image-file.ts'
import { blankInfinities } from '../formats/volumes/real-values.ts'
import {
  bytesOf,
  bytesPerSample,
  SAMPLE_ARRAYS,
  sampleTypeOf,
  swapInPlace,
  type SampleType,
} from '../formats/volumes/sample-types.ts'
import { matrixField, readMatrix, requireLength, shortFields } from './fields.ts'
import { MAX_MESSAGE_BYTES, type Message } from './message.ts'

export const IMAGE_HEADER_BYTES = 72

const TYPE_CODES = { int8: 2, uint8: 3, int16: 4, uint16: 5, int32: 6, uint32: 7, float32: 10, float64: 11 }
const [BIG_ENDIAN, LITTLE_ENDIAN] = [1, 2]
const SPACE_CODES = { ras: 1, lps: 2 }

/** A box of voxels within a volume. */
export interface Block {
  readonly offset: Vec3
  readonly size: Vec3
}

/** The whole volume's grid, and the block of it that one message carries. */
export interface ImageHeader extends Grid {
  readonly type: SampleType
  readonly littleEndian: boolean
  readonly block: Block
}

const readTriple = (content: Buffer, start: number): Vec3 => perAxis((axis) => content.readUInt16BE(start + 2 * axis))
const middleVoxel = (size: Vec3): Vec3 => perAxis((axis) => (size[axis] - 1) / 2)

export const isFrame = (content: Buffer): boolean => readTriple(content, 6).includes(1)

export function parseImageHeader(content: Buffer): ImageHeader {
  const [components, typeCode, endian, space] = content.subarray(2, 6)
  if (components !== 1) throw new InputError(`It has ${components} values a voxel. Send it in grey, with one.`)
  const type = (Object.keys(TYPE_CODES) as (keyof typeof TYPE_CODES)[]).find((name) => TYPE_CODES[name] === typeCode)
  if (!type || ![BIG_ENDIAN, LITTLE_ENDIAN].includes(endian) || !Object.values(SPACE_CODES).includes(space))
    throw new InputError('Its scalar type, byte order or coordinate system is not one that OpenIGTLink defines.')

  const size = readTriple(content, 6)
  // The message's position is the volume's centre, and not its first voxel.
  const voxelToWorld = chain(translation(scale(middleVoxel(size), -1)), readMatrix(content, 12))
  const grid = { size, voxelToRas: space === SPACE_CODES.lps ? flipWorld(voxelToWorld) : voxelToWorld }
  checkGrid(grid)
  if (voxelCount(grid) * bytesPerSample(type) > MAX_MESSAGE_BYTES)
    throw new InputError(`At ${size.join('×')} it is larger than the limit of ${MAX_MESSAGE_BYTES / 1e6} MB.`)
  const block = { offset: readTriple(content, 60), size: readTriple(content, 66) }
  if (!size.every((count, axis) => block.size[axis] > 0 && block.offset[axis] + block.size[axis] <= count))
    throw new InputError('Its sub-volume is empty, or reaches beyond the volume.')
  return { ...grid, type, littleEndian: endian === LITTLE_ENDIAN, block }
}

/** The block's real values, made in the message's own memory where they can be. */
export function parseBlock({ type, littleEndian, block: { size } }: ImageHeader, content: Buffer): Voxels {
  const count = size[0] * size[1] * size[2]
  let bytes = content.subarray(IMAGE_HEADER_BYTES)
  requireLength(bytes.length === count * bytesPerSample(type))
  if (bytes.byteOffset % bytesPerSample(type) !== 0) bytes = bytesOf(new Uint8Array(bytes))
  if (!littleEndian) swapInPlace(bytes, type)
  const samples = new (SAMPLE_ARRAYS[type] as ArrayType<Voxels>)(bytes.buffer, bytes.byteOffset, count)
  const voxels = type === 'float64' ? new Float32Array(samples) : samples
  blankInfinities(voxels)
  return voxels
}

/** Calls `visit` with where each row of a block starts, in the volume and in the block. */
export function forEachRow(
  [nx, ny]: Vec3,
  { offset, size }: Block,
  visit: (inVolume: number, inBlock: number) => void,
): void {
  for (let k = 0; k < size[2]; k++)
    for (let j = 0; j < size[1]; j++)
      visit(offset[0] + nx * (offset[1] + j + ny * (offset[2] + k)), size[0] * (j + size[1] * k))
}

export interface ImageEncoding {
  readonly space?: CoordinateSpace
  readonly bigEndian?: boolean
  readonly block?: Block
}

export function imageMessage(device: string, volume: Volume, encoding: ImageEncoding = {}): Message {
  const { size, voxelToRas, voxels } = volume
  const { space = 'ras', bigEndian = false, block = { offset: [0, 0, 0], size } } = encoding
  const type = sampleTypeOf(voxels) as keyof typeof TYPE_CODES
  const width = bytesPerSample(type)
  const header = Buffer.concat([
    shortFields([1]),
    Buffer.of(1, TYPE_CODES[type], bigEndian ? BIG_ENDIAN : LITTLE_ENDIAN, SPACE_CODES[space]),
    shortFields(size),
    matrixField(chain(translation(middleVoxel(size)), space === 'lps' ? flipWorld(voxelToRas) : voxelToRas)),
    shortFields([...block.offset, ...block.size]),
  ])
  const content = Buffer.concat([header], IMAGE_HEADER_BYTES + width * block.size[0] * block.size[1] * block.size[2])
  const [source, samples] = [bytesOf(voxels), content.subarray(IMAGE_HEADER_BYTES)]
  forEachRow(size, block, (from, to) => source.copy(samples, width * to, width * from, width * (from + block.size[0])))
  if (bigEndian) swapInPlace(samples, type)
  return { type: 'IMAGE', device, content }
}
