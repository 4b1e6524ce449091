import { InputError } from '../../core/job/input-error.ts'
import { readText } from '../files/read-text.ts'
import { parseTable, type TextRow } from '../formats/delimited-text.ts'

const MAXIMUM_MEGABYTES = 20

/** Each column by the headings that it answers to, in lower case without spaces or punctuation. */
const COLUMNS = {
  id: /^(id|case|caseid)$/,
  patient: /^(patient|subject)(id)?$/,
  mri: /^(mri|mr)(file|path)?$/,
  contrast: /^contrast$/,
  FLAIR: /^flair$/,
  T1: /^t1$/,
  T2: /^t2$/,
  us: /^(us|ius|ultrasound)(file|path)?$/,
  stage: /^stage$/,
  landmarks: /^landmarks?(file|path)?$/,
  transform: /^(transform|registration)(file|path)?$/,
  method: /^method$/,
}
type Column = keyof typeof COLUMNS
const CONTRAST_COLUMNS = ['FLAIR', 'T1', 'T2'] as const
const NAMED_TRANSFORM = /^(?:transform|registration)[\s:_-]+(.+)$/i

/** One line of a manifest. An empty string is an empty or missing cell. */
export interface ManifestRow extends Readonly<Record<'id' | 'patient' | 'us' | 'stage' | 'landmarks', string>> {
  readonly line: number
  readonly mris: readonly { contrast: string | null; cell: string }[]
  readonly registrations: readonly { name: string; cell: string }[]
}

function columnOf(heading: string): Column | undefined {
  const plain = heading.toLowerCase().replace(/[^a-z0-9]/g, '')
  return (Object.keys(COLUMNS) as Column[]).find((column) => COLUMNS[column].test(plain))
}

function isHeader(cells: readonly string[]): boolean {
  const columns = cells.map(columnOf)
  return columns.includes('us') && (['mri', ...CONTRAST_COLUMNS] as const).some((column) => columns.includes(column))
}

export async function readManifest(path: string): Promise<{ rows: ManifestRow[]; notes: string[] }> {
  const table = parseTable(await readText(path, MAXIMUM_MEGABYTES), isHeader)
  if (!table)
    throw new InputError(
      'It has no header row with the columns mri and us. A manifest is saved as "CSV UTF-8", and starts like this: id,patient,mri,us,landmarks',
    )
  const headings = table.header.cells
  const columns = headings.map(columnOf)
  const repeated = headings.find((_, n) => columns[n] && columns.indexOf(columns[n]) < n)
  if (repeated) throw new InputError(`It has the column "${repeated}" twice. Keep one.`)
  // A misspelt "patient" would otherwise let a patient cross a split unnoticed.
  const unused = headings.filter((heading, n) => heading && !columns[n] && !NAMED_TRANSFORM.test(heading))
  return {
    rows: table.rows.filter(({ cells }) => !isHeader(cells)).map((row) => rowOf(row, headings, columns)),
    notes: unused.length > 0 ? [`These columns of the manifest are not used: ${unused.join(', ')}.`] : [],
  }
}

function rowOf({ line, cells }: TextRow, headings: readonly string[], columns: (Column | undefined)[]): ManifestRow {
  if (cells.slice(headings.length).some(Boolean))
    throw new InputError(`Line ${line} has more cells than the header. Put quotes around a cell that holds a comma.`)
  const cell = (column: Column): string => cells[columns.indexOf(column)] ?? ''
  // Names are compared, and systems encode the same letters differently. Paths must stay as they are.
  const word = (column: Column): string => cell(column).normalize('NFKC')
  const mris = [
    { contrast: word('contrast').toUpperCase() || null, cell: cell('mri') },
    ...CONTRAST_COLUMNS.map((contrast) => ({ contrast, cell: cell(contrast) })),
  ]
  const registrations = headings.flatMap((heading, n) => {
    const name = columns[n] === 'transform' ? cell('method') || 'Registration' : NAMED_TRANSFORM.exec(heading)?.[1]
    return name && cells[n] ? { name, cell: cells[n] } : []
  })
  return {
    line,
    id: columns.includes('id') ? word('id') : word('patient'),
    patient: word('patient'),
    us: cell('us'),
    stage: word('stage'),
    landmarks: cell('landmarks'),
    mris: mris.filter((mri) => mri.cell),
    registrations,
  }
}
