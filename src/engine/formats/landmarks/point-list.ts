import { COORDINATE_SPACES, type CoordinateSpace } from '../../../core/cases/choices.ts'
import { choicesOf, QuestionError } from '../../../core/cases/question.ts'
import { perAxis, type Vec3 } from '../../../core/geometry/vec3.ts'
import { InputError } from '../../../core/job/input-error.ts'
import type { TextRow } from '../delimited-text.ts'
import { flipPoint } from '../lps.ts'
import { isNumber, plainSpelling, quoted } from '../numbers.ts'

/** Landmarks in RAS millimetres. */
export interface PointList {
  readonly points: Vec3[]
  /** The partners, in a file of pairs. */
  readonly points2?: Vec3[]
  /** Empty where a point has none. */
  readonly labels: string[]
  /** Set when the file itself says that `points` are the MRI's and `points2` the ultrasound's. */
  readonly orderIsStated?: boolean
  readonly warnings?: string[]
}

/** Asks the user when neither the file nor an option gives the space. */
export function toRas(points: Vec3[], space: CoordinateSpace | undefined): Vec3[] {
  if (space || points.length === 0) return space === 'lps' ? points.map(flipPoint) : points
  throw new QuestionError({
    field: 'landmarkSpace',
    prompt: 'It does not state its coordinate system. Are its points in RAS or in LPS millimetres?',
    choices: choicesOf(COORDINATE_SPACES),
  })
}

export function pointInCells({ line, cells }: TextRow, columns: readonly number[]): Vec3 {
  return perAxis((axis) => {
    const cell = cells[columns[axis]] ?? ''
    const number = plainSpelling(cell)
    if (isNumber(number)) return Number(number)
    const fault = cell === '' ? 'is empty' : `holds ${quoted(cell)}`
    throw new InputError(
      `Line ${line}, column ${columns[axis] + 1} ${fault}, where a coordinate is needed. Correct it or remove the row.`,
    )
  })
}

export const leftOut = (count: number): string[] =>
  count > 0 ? [`${count} of its points had not been placed, and ${count === 1 ? 'is' : 'are'} left out.`] : []
