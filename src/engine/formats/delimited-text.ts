import { CsvError, parse } from 'csv-parse/sync'
import { InputError } from '../../core/job/input-error.ts'

export interface TextRow {
  /** Counted from 1, as an editor shows it. */
  readonly line: number
  readonly cells: readonly string[]
}

/** The rows that are not blank, with their cells trimmed. */
export function parseDelimited(text: string, delimiter: string): TextRow[] {
  const rows: TextRow[] = []
  try {
    parse(text, {
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: true,
      on_record: (record: string[], { lines }) => {
        const cells = record.map((cell) => cell.trim())
        if (cells.some(Boolean)) rows.push({ line: lines, cells })
        return null
      },
    })
  } catch (error) {
    if (error instanceof CsvError) throw new InputError(`${error.message}. Save it again as CSV.`)
    throw error
  }
  return rows
}

/** A table as spreadsheets save it: any title above the header is dropped, and the header decides the delimiter. */
export function parseTable(
  text: string,
  isHeader: (cells: readonly string[]) => boolean,
): { header: TextRow; rows: TextRow[] } | null {
  for (const delimiter of [',', ';', '\t']) {
    const rows = parseDelimited(text, delimiter)
    const at = rows.findIndex(({ cells }) => isHeader(cells))
    if (at >= 0) return { header: rows[at], rows: rows.slice(at + 1) }
  }
  return null
}
