import { stringify } from 'csv-stringify/sync'

/** Null, undefined and NaN are written as an empty cell. */
export type CsvCell = string | number | boolean | null | undefined

/**
 * A table that a spreadsheet opens as UTF-8, running no text as a formula. Semicolons and tabs are quoted, since a spreadsheet
 * may be set to split at them too. The columns are by default the first row's.
 */
export function toCsv(rows: readonly Readonly<Record<string, CsvCell>>[], columns?: readonly string[]): string {
  return stringify([...rows], {
    header: true,
    columns: columns && [...columns],
    bom: true,
    escape_formulas: true,
    quoted_match: /[;\t\r\n]/,
    cast: { boolean: String, number: (value) => (Number.isFinite(value) ? String(value) : '') },
  })
}
