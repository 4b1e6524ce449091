import type { EvaluationSummary } from '../engine/evaluation/write-evaluation.ts'
import type { TrainedModel } from '../engine/training/train-dataset.ts'

const fixed = (value: unknown): string => (typeof value === 'number' ? value.toFixed(2) : '-')
const figures = ({ meanAbsoluteErrorMm, r }: Readonly<Record<string, unknown>>): string =>
  `mean absolute error ${fixed(meanAbsoluteErrorMm)} mm, r ${fixed(r)}`

/** As it could be typed again. */
export function commandLine(): string {
  const quote = (word: string): string => (/^[\w./:=,@+\\-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)
  return ['shiftscope', ...process.argv.slice(2).map(quote)].join(' ')
}

export function trainingAsText({ path, card }: TrainedModel): string {
  return [
    ...card.accuracy.map((measured) => `${measured.on}: ${figures(measured.figures)}`),
    ...(card.calibration.heldOut
      ? []
      : ['No patient was left to calibrate the intervals on, so this model can never show "within".']),
    `The model is ${path}, with its card and curves beside it.`,
  ].join('\n')
}

export function evaluationAsText({ results, warnings, report }: EvaluationSummary): string {
  const width = Math.max(...results.map(({ method }) => String(method).length))
  const rows = results.flatMap((row, n) => [
    ...(row.testSet === results[n - 1]?.testSet ? [] : [row.testSet]),
    `  ${String(row.method).padEnd(width)}  ${figures(row)} (${row.answered} of ${row.patches} patches)`,
  ])
  return [...rows, ...warnings.map((warning) => `Warning: ${warning}`), `The report is ${report}.`].join('\n')
}
