import { open } from 'node:fs/promises'
import { InputError } from '../../core/job/input-error.ts'
import { aboutFile } from '../files/about-file.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { bytesOf } from '../formats/volumes/sample-types.ts'

const HEADER_BYTES = 128
const MAGIC = '\x93NUMPY\x01\x00'

/** Version 1.0 of NumPy's format, for little-endian float32 in C order. */
function headerOf(shape: readonly number[]): Buffer {
  const length = HEADER_BYTES - MAGIC.length - 2
  const description = `{'descr': '<f4', 'fortran_order': False, 'shape': (${shape.join(', ')},), }`
  return Buffer.from(`${MAGIC}${String.fromCharCode(length, 0)}${description.padEnd(length - 1)}\n`, 'latin1')
}

export function writeNpy(path: string, shape: readonly number[], values: Float32Array): Promise<void> {
  return writeAtomically(path, [headerOf(shape), bytesOf(values)])
}

export const npyBytes = (shape: readonly number[]): number =>
  HEADER_BYTES + shape.reduce((product, side) => product * side, Float32Array.BYTES_PER_ELEMENT)

/** Some rows of an array that `writeNpy` wrote with this shape, one after another. */
export function readNpyRows(path: string, shape: readonly number[], rows: readonly number[]): Promise<Float32Array> {
  return aboutFile(path, async () => {
    const rowBytes = npyBytes(shape.slice(1)) - HEADER_BYTES
    const file = await open(path)
    try {
      const { buffer: header } = await file.read(Buffer.alloc(HEADER_BYTES), 0, HEADER_BYTES, 0)
      if (!header.equals(headerOf(shape)) || (await file.stat()).size !== npyBytes(shape))
        throw new InputError('It is truncated, or is not the array that the data set lists. Run curate again.')
      const bytes = new Uint8Array(rows.length * rowBytes)
      for (const [n, row] of rows.entries()) {
        if (!(row >= 0 && row < shape[0])) throw new InputError(`It has no row ${row}.`)
        await file.read(bytes, n * rowBytes, rowBytes, HEADER_BYTES + row * rowBytes)
      }
      return new Float32Array(bytes.buffer)
    } finally {
      await file.close()
    }
  })
}
