import { InputError } from '../../../core/job/input-error.ts'
import { TRUNCATED } from '../../files/about-file.ts'
import { bytesPerSample, samplesOf } from '../volumes/sample-types.ts'
import type { ItkPart } from './itk-parts.ts'

const MATRIX_HEADER_BYTES = 20
const NOT_ITK = 'This is not the .mat format that ITK and ANTs write. From MATLAB, save the 4x4 matrix as text instead.'

/** MATLAB version 4, as ITK writes it: for each part, a vector named after its type and one named `fixed`. */
export function parseMatlab(bytes: Buffer): ItkPart[] {
  const parts: ItkPart[] = []
  for (let at = 0; at < bytes.length;) {
    if (at + MATRIX_HEADER_BYTES > bytes.length) throw new InputError(TRUNCATED)
    // The code's decimal digits are byte order, row order, precision and kind.
    const littleEndian = bytes.readUInt32LE(at) < 1000
    const [code, rows, columns, imaginary, nameLength] = samplesOf(
      bytes.subarray(at, at + MATRIX_HEADER_BYTES),
      'uint32',
      littleEndian,
    ) as Uint32Array
    if (code >= 2000 || ![0, 10].includes(code % 100) || imaginary) throw new InputError(NOT_ITK)
    const type = code % 100 === 0 ? 'float64' : 'float32'
    const start = at + MATRIX_HEADER_BYTES + nameLength
    const name = bytes.toString('latin1', at + MATRIX_HEADER_BYTES, Math.min(start, at + 200)).replaceAll('\0', '')
    at = start + rows * columns * bytesPerSample(type)
    if (at > bytes.length) throw new InputError(TRUNCATED)
    if (name === '') throw new InputError(NOT_ITK)
    const values = samplesOf(bytes.subarray(start, at), type, littleEndian) as Float32Array | Float64Array
    const last = name === 'fixed' && parts.pop()
    parts.push(last ? { ...last, fixed: values } : { type: name, parameters: values })
  }
  return parts
}
