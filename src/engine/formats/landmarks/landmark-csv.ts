import type { CoordinateSpace } from '../../../core/cases/choices.ts'
import { perAxis, type Vec3 } from '../../../core/geometry/vec3.ts'
import { InputError } from '../../../core/job/input-error.ts'
import { parseTable, type TextRow } from '../delimited-text.ts'
import { isNumber, plainSpelling } from '../numbers.ts'
import { millimetresIn } from '../units.ts'
import { imageOf, isComplete, pointColumns, type CoordinateColumn } from './csv-columns.ts'
import { leftOut, pointInCells, toRas, type PointList } from './point-list.ts'

const LABEL_HEADINGS = ['label', 'name', 'landmark', 'point', 'id']
const SUMMARY = /^((grand |sub)?totals?|sum|mean|average|median|sd|std|stdev):?$/i
const EXAMPLE = 'Name them label,r,a,s for one image, or label,mri_r,mri_a,mri_s,us_r,us_a,us_s for pairs.'

interface Table {
  readonly headings: readonly string[]
  readonly rows: readonly TextRow[]
}

export function parseLandmarkCsv(text: string, givenSpace?: CoordinateSpace): PointList {
  const { headings, rows } = findTable(text)
  const sets = chooseSets(pointColumns(headings))
  const columnNamed = (name: string): number => headings.findIndex((heading) => heading.toLowerCase() === name)
  const labelColumn = LABEL_HEADINGS.map(columnNamed).find((column) => column >= 0) ?? -1
  const definedColumn = columnNamed('defined')

  const isBlank = ({ cells }: TextRow): boolean => sets.flat().every(({ index }) => !cells[index])
  const isSummary = ({ cells }: TextRow): boolean => SUMMARY.test(cells[Math.max(0, labelColumn)] ?? '')
  const data = rows.filter((row) => !isSummary(row) && !(isBlank(row) && row.cells[0].startsWith('#')))
  for (const row of data) checkWidth(row, headings.length, isBlank(row))
  const placed = data.filter((row) => !isBlank(row) && !/^(0|false)$/i.test(row.cells[definedColumn] ?? ''))
  const [points, points2] = sets.map((set) => pointsOf(placed, set, givenSpace))
  return {
    points,
    points2,
    labels: placed.map(({ cells }) => cells[labelColumn] ?? ''),
    orderIsStated: sets.some(imageOf),
    warnings: [
      ...leftOut(data.length - placed.length),
      ...rows
        .filter(isSummary)
        .slice(0, 5)
        .map(({ line }) => `Line ${line} sums up the others, and is left out.`),
    ],
  }
}

function findTable(text: string): Table {
  const named = parseTable(text, (cells) => pointColumns(cells).some(isComplete))
  if (named) return { headings: named.header.cells, rows: named.rows }
  const bare = parseTable(text, (cells) => headingsForBare(cells) !== null)
  // Anything above bare numbers would be headings that were not understood.
  if (!bare || bare.header.line !== 1)
    throw new InputError(`No row names three columns of coordinates, so it is not recognised as landmarks. ${EXAMPLE}`)
  return { headings: headingsForBare(bare.header.cells)!, rows: [bare.header, ...bare.rows] }
}

/** Three or six numbers, perhaps after a label. */
function headingsForBare(cells: readonly string[]): string[] | null {
  const label = cells.length % 3 === 1 && !isNumber(plainSpelling(cells[0])) ? ['label'] : []
  const numbers = cells.slice(label.length)
  if (![3, 6].includes(numbers.length) || !numbers.every((cell) => isNumber(plainSpelling(cell)))) return null
  return [...label, ...numbers.map((_, n) => 'xyz'[n % 3])]
}

/** One point or a pair, with the MRI's first where the headings say which that is. */
function chooseSets(all: CoordinateColumn[][]): CoordinateColumn[][] {
  const named = all.filter(imageOf)
  if (!named.every(isComplete) || all.some((set) => !isComplete(set) && set.filter(Boolean).length === 2))
    throw new InputError(`One of its columns of coordinates is missing or misnamed. ${EXAMPLE}`)
  const sets = named.length === 2 ? named : all.filter(isComplete)
  if (sets.length > 2 || (named.length === 2 && imageOf(named[0]) === imageOf(named[1])))
    throw new InputError(`It has ${sets.length} sets of coordinates, and which to use is not clear. ${EXAMPLE}`)
  return sets.length === 2 && (imageOf(sets[0]) === 'us' || imageOf(sets[1]) === 'mri') ? sets.toReversed() : sets
}

function checkWidth({ line, cells }: TextRow, width: number, isBlank: boolean): void {
  if (cells.slice(width).some(Boolean))
    throw new InputError(
      `Line ${line} has more cells than there are columns. With decimal commas, separate the cells by semicolons; ` +
        'put a label that holds the separator in quotation marks.',
    )
  // A whole row in one cell was written with another separator.
  if (isBlank && /\d[,;\t ]+-?\d.*\d[,;\t ]+-?\d/.test(cells.join().slice(0, 200)))
    throw new InputError(`Line ${line} does not use the same separator as the headings. Save it again as CSV.`)
}

function pointsOf(rows: readonly TextRow[], set: CoordinateColumn[], givenSpace?: CoordinateSpace): Vec3[] {
  const factors = set.map(({ sign, unit }) => (sign ?? 1) * millimetresIn(unit))
  const columns = set.map(({ index }) => index)
  const points = rows
    .map((row) => pointInCells(row, columns))
    .map((point) => perAxis((axis) => point[axis] * factors[axis] + 0))
  if ((set[0].sign === null) !== (set[1].sign === null))
    throw new InputError(`Its headings mix x and y with anatomical directions. ${EXAMPLE}`)
  return set[0].sign === null ? toRas(points, givenSpace) : points
}
