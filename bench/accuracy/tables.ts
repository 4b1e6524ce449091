import { sampleCorrelation } from 'simple-statistics'
import { TOLERANCES_MM, type Outcome } from './score.ts'

const average = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length
const figure = (value: number, digits = 2): string => (Number.isFinite(value) ? value.toFixed(digits) : '')
const share = (part: number, whole = 1): string =>
  Number.isFinite(part / whole) ? `${Math.round((100 * part) / whole)}%` : ''
const table = (head: string[], rows: (string | number)[][]): string =>
  [head, head.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n')

const falseWithins = ({ verdicts, trueMeanMm }: Outcome): number =>
  verdicts.filter((verdict, n) => verdict === 'within' && (trueMeanMm ?? Infinity) > TOLERANCES_MM[n]).length

function accuracyRow(name: string, runs: readonly Outcome[]): (string | number)[] {
  const answers = runs.flatMap((run) => run.answers)
  const strengths = runs.flatMap(({ strength }) => strength ?? [])
  const correlation =
    answers.length > 2
      ? sampleCorrelation(
          answers.map((a) => a.uncertaintyMm),
          answers.map((a) => a.lengthErrorMm),
        )
      : NaN
  return [
    name,
    runs.length,
    runs.filter((run) => run.matched).length,
    `${figure(Math.min(...strengths), 1)} to ${figure(Math.max(...strengths), 1)}`,
    share(
      answers.length,
      runs.reduce((sum, run) => sum + run.asked, 0),
    ),
    figure(average(answers.map((a) => a.treMm))),
    figure(average(answers.map((a) => a.lengthErrorMm))),
    share(average(answers.map((a) => Number(a.covered)))),
    figure(average(answers.map((a) => a.widthMm)), 1),
    figure(correlation),
    share(average(runs.map((run) => run.coverage))),
    runs.reduce((sum, run) => sum + falseWithins(run), 0),
  ]
}

export function accuracyTable(outcomes: readonly Outcome[]): string {
  const distinct = (values: string[]): string[] => [...new Set(values)]
  const rows = distinct(outcomes.map((run) => run.condition)).flatMap((condition) => {
    const runs = outcomes.filter((run) => run.condition === condition)
    const patients = distinct(runs.map((run) => run.patient))
    const each = patients.map((patient) =>
      accuracyRow(
        `${condition}: ${patient}`,
        runs.filter((run) => run.patient === patient),
      ),
    )
    return patients.length > 1 ? [...each, accuracyRow(`${condition}: all`, runs)] : each
  })
  return table(
    [
      'Condition',
      'Runs',
      'Matched',
      'Strength',
      'Answered',
      'TRE',
      'Length error',
      'In interval',
      'Width',
      'r',
      'Coverage',
      'False within',
    ],
    rows,
  )
}

const ERROR_BANDS_MM = [0, 1.5, 3, 4.5, 6, Infinity]

/** Of the runs in which the MRI truly covers at least 70% of the sweep. */
export function verdictTable(outcomes: readonly Outcome[]): string {
  const rows = ERROR_BANDS_MM.slice(1).map((high, band) => {
    const low = ERROR_BANDS_MM[band]
    const runs = outcomes.filter(
      ({ trueMeanMm, trueOverlap, condition }) =>
        trueMeanMm !== null &&
        trueMeanMm >= low &&
        trueMeanMm < high &&
        trueOverlap >= 0.7 &&
        condition !== 'shift of 40 mm',
    )
    const rate = (n: number, verdict: string): string =>
      share(runs.filter(({ verdicts }) => verdicts[n] === verdict).length, runs.length)
    return [
      high === Infinity ? `over ${low}` : `${low} to ${high}`,
      runs.length,
      ...TOLERANCES_MM.map((_, n) => `${rate(n, 'within')} / ${rate(n, 'exceeds')}`),
    ]
  })
  return table(['True mean error, mm', 'Runs', ...TOLERANCES_MM.map((mm) => `Within / exceeds at ${mm} mm`)], rows)
}

export function placeLines(outcomes: readonly Outcome[]): string[] {
  return [...new Set(outcomes.map((run) => run.condition))].flatMap((condition) => {
    const runs = outcomes.filter((run) => run.condition === condition)
    const bumps = runs.flatMap(({ bump }) => (bump && bump.sizeMm >= 5 ? [bump] : []))
    const cavities = runs.flatMap(({ cavityBlank }) => cavityBlank ?? [])
    return [
      ...(bumps.length > 0
        ? [
            `${condition}: ${bumps.filter(({ missMm }) => missMm !== null && missMm <= 5).length} of ${bumps.length} bumps of 5 mm or more are shown within 5 mm of their place.`,
          ]
        : []),
      ...(cavities.length > 0
        ? [`${condition}: ${share(average(cavities))} of the cavities' cores are shown as no evidence.`]
        : []),
    ]
  })
}
