import type { MethodFigures, Spread } from '../library/cohort.ts'
import { millimetres, percent } from './words.ts'

function spreadInWords(spread: Spread | null): string {
  if (!spread) return 'none'
  return spread.deviation === null
    ? millimetres(spread.mean)
    : `${spread.mean.toFixed(1)} ± ${millimetres(spread.deviation)}`
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`

/** The comparison of methods, for the report, the window and the terminal alike. */
const METHOD_COLUMNS: readonly {
  heading: string
  cell: (method: MethodFigures) => string
  numeric?: boolean
}[] = [
  { heading: 'Rank', cell: ({ rank, rankedMm }) => (rankedMm === null ? '–' : `${rank} (${rankedMm.toFixed(2)} mm)`) },
  { heading: 'Registration', cell: ({ method }) => method },
  { heading: 'Assessed', cell: ({ assessed, entries }) => `${assessed} of ${entries}`, numeric: true },
  { heading: 'Measured', cell: ({ measuredMm }) => spreadInWords(measuredMm), numeric: true },
  { heading: 'Estimated', cell: ({ estimatedMm }) => spreadInWords(estimatedMm), numeric: true },
  { heading: 'Coverage', cell: ({ coverage }) => (coverage ? percent(coverage.mean) : 'none'), numeric: true },
  { heading: 'Folded', cell: ({ folded }) => String(folded), numeric: true },
  { heading: 'Within', cell: ({ verdicts }) => String(verdicts.within), numeric: true },
  { heading: 'Exceeds', cell: ({ verdicts }) => String(verdicts.exceeds), numeric: true },
]

/** One method alone is not ranked. */
export const methodColumns = (methods: readonly MethodFigures[]): typeof METHOD_COLUMNS =>
  METHOD_COLUMNS.slice(methods.length > 1 ? 0 : 1)

export function rankingInWords(rankedOn: number): string {
  const basis =
    rankedOn > 0
      ? `Ranked by mean landmark error over the ${counted(rankedOn, 'sweep')} that every ranked method was measured on.`
      : 'Not ranked: no sweep has landmarks and a result for every method.'
  return `${basis} Estimated error is never used to rank, since it favours methods that match images as the estimator does.`
}
