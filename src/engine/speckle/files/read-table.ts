import { range } from 'd3-array'
import { InputError } from '../../../core/job/input-error.ts'
import { readText } from '../../files/read-text.ts'
import { parseDelimited, type TextRow } from '../../formats/delimited-text.ts'
import { isNumber, plainSpelling, quoted } from '../../formats/numbers.ts'
import { axesOf, countOf, type StoredArray } from './stored-array.ts'

const MOST_MEGABYTES = 200
const MISSING = /^(nan|na|#?n\/a|null|none|)$/i
/** Not a spreadsheet's #N/A or #DIV/0!. */
const COMMENT = /^#(?![A-Z/0]+[!?]$|N\/A$)/
const SUMMARY = /^((grand |sub)?totals?|sum|mean|average|median|sd|std|stdev):?$/i

const isValue = (cell: string): boolean => isNumber(plainSpelling(cell))

/** Judged from a line among the numbers, since a title may hold any sign. */
function delimiterOf(text: string): string {
  const middle = text.lastIndexOf('\n', text.length / 2) + 1
  const lines = text
    .slice(middle, middle + 100_000)
    .split(/[\r\n]+/, 20)
    .slice(0, 19)
  const line = lines.find((each) => /\d/.test(each))?.trim() ?? ''
  return [';', '\t', ',', '|'].find((sign) => line.includes(sign)) ?? (/\d +[-+.\d]/.test(line) ? ' ' : ',')
}

function rowsOf(text: string): TextRow[] {
  const delimiter = delimiterOf(text)
  const rows = parseDelimited(text, delimiter)
  return delimiter === ' ' ? rows.map(({ line, cells }) => ({ line, cells: cells.filter(Boolean) })) : rows
}

/** pandas names columns 0, 1, 2… by default. */
const countsUp = (values: readonly number[]): boolean =>
  values.length > 1 && values[0] <= 1 && values.every((value, n) => value === Math.round(values[0]) + n)

function splitHeader(rows: readonly TextRow[]): { headings: readonly string[]; data: TextRow[] } {
  let first = rows.findIndex(({ cells }) => !COMMENT.test(cells[0]) && cells.some(isValue))
  if (first < 0) throw new InputError('It holds no numbers. Give one set of samples in each column.')
  const named = rows[first].cells.filter(Boolean)
  if (
    named.every((cell) => /^\d+$/.test(cell)) &&
    (countsUp(named.map(Number)) || named.join() === '0') &&
    rows.length > first + 1
  )
    first++
  // Titles above the headings are narrower, and a row of units may lie below them.
  const width = rows[first].cells.findLastIndex(Boolean) + 1
  const above = rows.slice(Math.max(0, first - 2), first).map(({ cells }) => cells)
  const headings = above.find((cells) => cells[width - 1] && cells.length === rows[first].cells.length) ?? []
  const isAside = ({ cells }: TextRow): boolean =>
    COMMENT.test(cells[0]) || SUMMARY.test(cells[0]) || (cells[0] === headings[0] && cells.join() === headings.join())
  const data = rows.slice(first).filter((row) => !isAside(row))
  return { headings, data }
}

function valueOf(cell: string, line: number): number {
  if (isNumber(cell)) return Number(cell)
  if (MISSING.test(cell)) return NaN
  if (isValue(cell)) return Number(plainSpelling(cell))
  throw new InputError(`Line ${line} holds ${quoted(cell)}, which is not a number. Mend it or leave the cell empty.`)
}

/** Commas that are followed by three digits every time may group thousands. */
function checkCommas(data: readonly TextRow[]): void {
  const withComma = data.flatMap(({ cells }) => cells.filter((cell) => cell.includes(',')))
  if (withComma.length > 0 && withComma.every((cell) => /^-?[1-9]\d{0,2},\d{3}$/.test(cell)))
    throw new InputError(
      `The comma in ${quoted(withComma[0])} may mark decimals or thousands. Save it with decimal points and no grouping.`,
    )
}

/** One set of samples in each column, or all in a single row. Columns may differ in length. IQ takes them in pairs. */
export async function readTableArray(path: string, isIq: boolean): Promise<StoredArray> {
  const { headings, data: rows } = splitHeader(rowsOf(await readText(path, MOST_MEGABYTES)))
  const data = rows.length === 1 ? rows[0].cells.map((cell) => ({ line: rows[0].line, cells: [cell] })) : rows
  checkCommas(data)
  const width = data.reduce((widest, { cells }) => Math.max(widest, cells.length), 0)
  countOf([data.length, width])
  const warnings: string[] = []
  const columns = range(width).flatMap((column) => {
    const name = (rows.length > 1 && headings[column]) || `Column ${column + 1}`
    if (!data.some(({ cells }) => isValue(cells[column] ?? ''))) {
      if (headings[column]) warnings.push(`${quoted(name)} holds no numbers, and is left out.`)
      return []
    }
    const values = data.map(({ line, cells }) => valueOf(cells[column] ?? '', line))
    const isIndex = width > 1 && countsUp(values)
    if (isIndex) warnings.push(`${quoted(name)} only numbers the rows, and is left out.`)
    return isIndex ? [] : [{ name, values }]
  })
  if (
    columns.length === 2 &&
    !isIq &&
    columns.every(({ values }) => values.every((value) => !(value % 1))) &&
    headings.length === 0 &&
    columns[0].values.includes(0)
  )
    throw new InputError(
      'It may be one column with decimal commas, or two of whole numbers. Use decimal points, or name both columns.',
    )
  if (isIq && columns.length % 2 === 1)
    throw new InputError('IQ needs its columns in pairs, I and then Q, but their number is odd. Add the missing one.')
  const values = new Float32Array(countOf([data.length, columns.length]))
  columns.forEach((column, n) => values.set(column.values, n * data.length))
  const parts = isIq ? 2 : 1
  const [samples] = axesOf([data.length])
  return {
    axes: [samples, { length: columns.length / parts, stride: parts * data.length }],
    quadrature: isIq ? data.length : undefined,
    columns: columns.filter((_, n) => n % parts === 0).map(({ name }) => name),
    values,
    warnings,
  }
}
