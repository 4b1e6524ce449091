import { join } from 'node:path'
import { counted, methodColumns, rankingInWords } from '../core/display/cohort-words.ts'
import { BATCH_FILES, type BatchAnswer } from '../engine/batch/run-batch.ts'

export function printBatch({ results, skipped, methods, rankedOn, notice }: BatchAnswer, folder: string): void {
  const failures = results.filter(({ outcome }) => !outcome)
  const resumed = results.filter((result) => result.resumed).length
  const columns = methodColumns(methods).map(({ heading, cell, numeric }) => {
    const cells = [heading, ...methods.map(cell)]
    const width = Math.max(...cells.map((text) => text.length))
    return cells.map((text) => (numeric ? text.padStart(width) : text.padEnd(width)))
  })
  const lines = [
    `Assessed ${results.length - failures.length} of ${results.length}${resumed > 0 ? ` (${resumed} by an earlier run)` : ''}.`,
    ...failures.map(({ subject, method, messages }) => `Failed: ${subject}, ${method}: ${messages.join(' ')}`),
    ...(skipped.length > 0 ? [`Skipped ${counted(skipped.length, 'case')}: ${BATCH_FILES.results} says why.`] : []),
    '',
    ...columns[0].map((_, row) => columns.map((cells) => cells[row]).join('  ')),
    ...(methods.length > 1 ? [rankingInWords(rankedOn)] : []),
    '',
    `Results: ${join(folder, BATCH_FILES.results)}`,
    `Summary: ${join(folder, BATCH_FILES.summary)}`,
    notice,
  ]
  console.log(lines.join('\n'))
}
