import { column, fromColumns, type Affine } from '../../core/geometry/affine.ts'
import { perAxis, type Vec3 } from '../../core/geometry/vec3.ts'
import { InputError } from '../../core/job/input-error.ts'

// The fields that several messages share. Numbers are big-endian.

export const MATRIX_BYTES = 48

/** Text padded with zeros, which may fill its field. Control characters would reach terminals, so they are replaced. */
export function readName(bytes: Buffer, start: number, length: number): string {
  const [name] = bytes.toString('utf8', start, start + length).split('\0', 1)
  return name.replace(/\p{Cc}/gu, ' ').trim()
}

export function nameField(name: string, length: number): Buffer {
  const field = Buffer.alloc(length)
  field.write(name)
  return field
}

export const readVector = (bytes: Buffer, start: number): Vec3 => perAxis((axis) => bytes.readFloatBE(start + 4 * axis))

export function readMatrix(bytes: Buffer, start: number): Affine {
  const [x, y, z, origin] = [0, 12, 24, 36].map((offset) => readVector(bytes, start + offset))
  return fromColumns(x, y, z, origin)
}

export const floatFields = (values: readonly number[]): Buffer => Buffer.from(Float32Array.from(values).buffer).swap32()
export const shortFields = (values: readonly number[]): Buffer => Buffer.from(Uint16Array.from(values).buffer).swap16()
export const matrixField = (matrix: Affine): Buffer => floatFields([0, 1, 2, 3].flatMap((n) => column(matrix, n)))

export function requireLength(fits: boolean): void {
  if (!fits) throw new InputError('Its length does not fit its content.')
}
