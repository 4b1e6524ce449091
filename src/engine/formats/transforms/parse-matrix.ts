import type { Affine } from '../../../core/geometry/affine.ts'
import { InputError } from '../../../core/job/input-error.ts'
import { isNumber, plainSpelling } from '../numbers.ts'

const NOT_A_MATRIX =
  'Its format is not recognised. Give an ITK .tfm, .h5 or .mat, an MNI .xfm, a displacement field, or a 4x4 matrix as four rows of four numbers.'
const MAX_CHARACTERS = 100_000
/** Tried in turn, since a comma either separates numbers or is their decimal mark. */
const SEPARATORS = [/[\s,;]+/, /[\s;]+/]

/** Sixteen numbers, row by row, as a text editor, a spreadsheet, NumPy or Slicer's clipboard has them. */
export function parseMatrix(text: string): Affine {
  if (text.length > MAX_CHARACTERS) throw new InputError(NOT_A_MATRIX)
  const lines = text.split(/\r\n?|\n/).map((line) => line.replace(/[#%].*/, '').replace(/[[\]"]/g, ' '))
  for (const separator of SEPARATORS) {
    const rows = lines
      .map((line) => line.split(separator).filter(Boolean).map(plainSpelling))
      .filter((row) => row.length > 0)
    // A title may stand above the numbers.
    const body = rows.slice(
      Math.max(
        0,
        rows.findIndex((row) => row.every(isNumber)),
      ),
    )
    const cells = body.flat()
    const isSquare = cells.length === 16 && (body.length === 1 || body.every((row) => row.length === 4))
    if (isSquare && cells.every(isNumber)) return topRows(cells.map(Number))
  }
  throw new InputError(NOT_A_MATRIX)
}

function topRows(numbers: number[]): Affine {
  const isHomogeneous = (indices: number[]): boolean =>
    indices.every((at, n) => Math.abs(numbers[at] - Number(n === 3)) < 1e-6)
  if (isHomogeneous([12, 13, 14, 15])) return numbers.slice(0, 12)
  throw new InputError(
    isHomogeneous([3, 7, 11, 15])
      ? 'The matrix seems to be transposed: its translation is in the last row. Write it with the translation in the last column.'
      : 'The last row of the matrix must be 0 0 0 1.',
  )
}
