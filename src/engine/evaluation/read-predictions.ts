import { basename } from 'node:path'
import type { Answer } from '../../core/evaluation/accuracy.ts'
import { InputError } from '../../core/job/input-error.ts'
import { aboutFile } from '../files/about-file.ts'
import { readText } from '../files/read-text.ts'
import { parseTable, type TextRow } from '../formats/delimited-text.ts'
import { isNumber, quoted } from '../formats/numbers.ts'

const LIMIT_MB = 200
const REQUIRED = ['case', 'sample', 'errorMm']

export const patchKey = (caseId: string, sample: string | number): string => `${caseId}\n${sample}`

/** For each method in a file, its answers by `patchKey`. */
export type OutsideAnswers = Map<string, Map<string, Answer | null>>

function answerIn(cell: (name: string) => string, line: number): Answer | null {
  const [errorMm, spreadMm, lowerMm, upperMm] = ['errorMm', 'uncertaintyMm', 'lowerMm', 'upperMm'].map((name) => {
    const text = cell(name).replace(',', '.')
    if (/^(|nan|na|null)$/i.test(text)) return null
    if (!isNumber(text))
      throw new InputError(`On line ${line}, ${name} is ${quoted(cell(name))}. Give a number, or leave it empty.`)
    return Number(text)
  })
  if (errorMm === null) return null
  return { errorMm, spreadMm, intervalMm: lowerMm === null || upperMm === null ? null : [lowerMm, upperMm] }
}

/** Reads another method's predictions. `known` holds the key of every patch in the data set. */
export function readPredictions(path: string, known: ReadonlySet<string>): Promise<OutsideAnswers> {
  return aboutFile(path, async () => {
    const columnOf = (cells: TextRow['cells'], name: string): number =>
      cells.findIndex((cell) => cell.toLowerCase() === name.toLowerCase())
    const table = parseTable(await readText(path, LIMIT_MB), (cells) =>
      REQUIRED.every((name) => columnOf(cells, name) >= 0),
    )
    if (!table?.rows.length)
      throw new InputError(`It needs a header with the columns ${REQUIRED.join(', ')}, and a row for each patch.`)

    const methods: OutsideAnswers = new Map()
    for (const { line, cells } of table.rows) {
      const cell = (name: string): string => cells[columnOf(table.header.cells, name)] ?? ''
      if (cells.slice(table.header.cells.length).some(Boolean))
        throw new InputError(`Line ${line} has more cells than the header. Put quotes around any that holds a comma.`)
      const key = patchKey(cell('case'), cell('sample'))
      const patch = `sample ${quoted(cell('sample'))} of case ${quoted(cell('case'))}`
      if (!known.has(key))
        throw new InputError(`Line ${line} names ${patch}, which the data set lacks. Samples count from 0.`)
      const name = cell('method') ? `${cell('method')} (${basename(path)})` : basename(path)
      const answers = methods.get(name) ?? new Map<string, Answer | null>()
      if (answers.has(key)) throw new InputError(`Line ${line} gives ${patch} a second time. Keep one of the two.`)
      methods.set(name, answers.set(key, answerIn(cell, line)))
    }
    return methods
  })
}
