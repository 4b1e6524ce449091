import { mean, median, sampleStandardDeviation } from 'simple-statistics'
import type { Outcome } from './case-status.ts'
import type { Stage } from '../work/case-work.ts'

/** One registration of one sweep. */
export interface CohortEntry {
  /** Names the sweep, and is the same for all of its registrations. */
  readonly subject: string
  readonly method: string
  /** Null when it failed or has not been assessed. */
  readonly outcome: Outcome | null
  /** It was fitted to the landmarks, which therefore cannot measure it. */
  readonly fittedToLandmarks?: boolean
  /** A user's correction of one case is no method, and is listed without a rank. */
  readonly corrected?: boolean
}

/** An entry with all that a table of results says about it. */
export interface CohortRow extends CohortEntry {
  readonly case: string
  readonly stage: Stage
  /** It comes from the estimate, which is then no independent evidence. */
  readonly ownCorrection?: boolean
  /** Warnings, or why it failed. */
  readonly messages: readonly string[]
  readonly review?: string
  /** The path of its own report, relative to the table. */
  readonly report?: string | null
}

export interface Spread {
  readonly count: number
  readonly mean: number
  readonly median: number
  readonly deviation: number | null
}

interface CohortFigures {
  readonly entries: number
  readonly assessed: number
  readonly verdicts: Record<Outcome['verdict'], number>
  /** Each is over the sweeps' own means, so a sweep with many landmarks counts once. */
  readonly measuredMm: Spread | null
  readonly estimatedMm: Spread | null
  readonly coverage: Spread | null
  readonly folded: number
}

export interface MethodFigures extends CohortFigures {
  readonly method: string
  /** From 1, by `rankedMm`; null when landmarks cannot rank it. */
  readonly rank: number | null
  /** The mean measured error over the sweeps that rank the methods. */
  readonly rankedMm: number | null
}

function spreadOf(numbers: readonly (number | null | undefined)[]): Spread | null {
  const values = numbers.filter((value) => typeof value === 'number')
  if (values.length === 0) return null
  const deviation = values.length > 1 ? sampleStandardDeviation(values) : null
  return { count: values.length, mean: mean(values), median: median(values), deviation }
}

export function measuredOf({ outcome, fittedToLandmarks }: CohortEntry): number | null {
  return fittedToLandmarks ? null : (outcome?.measuredMm ?? null)
}

function cohortFigures(entries: readonly CohortEntry[]): CohortFigures {
  const outcomes = entries.flatMap(({ outcome }) => outcome ?? [])
  const count = (wanted: Outcome['verdict']): number => outcomes.filter(({ verdict }) => verdict === wanted).length
  return {
    entries: entries.length,
    assessed: outcomes.length,
    verdicts: { within: count('within'), exceeds: count('exceeds'), indeterminate: count('indeterminate') },
    measuredMm: spreadOf(entries.map(measuredOf)),
    estimatedMm: spreadOf(outcomes.map(({ estimatedMm }) => estimatedMm)),
    coverage: spreadOf(outcomes.map(({ coverage }) => coverage)),
    folded: outcomes.filter(({ smallestJacobian }) => smallestJacobian <= 0).length,
  }
}

export function byMethod(entries: readonly CohortEntry[]): [method: string, entries: CohortEntry[]][] {
  const methods = [...new Set(entries.map(({ method }) => method))]
  return methods.map((name) => [name, entries.filter(({ method }) => method === name)])
}

/**
 * Ranks by landmarks alone, because the estimate favours methods that match images as it does. Only the sweeps that
 * every method was measured on count, so that a method gains nothing by failing on the hard ones.
 */
export function compareMethods(entries: readonly CohortEntry[]): { methods: MethodFigures[]; rankedOn: number } {
  const groups = byMethod(entries).map(([method, own]) => {
    const measured = new Map(
      own
        .filter((entry) => measuredOf(entry) !== null && !entry.corrected)
        .map((entry) => [entry.subject, measuredOf(entry)]),
    )
    return { method, own, measured }
  })
  const contenders = groups.filter(({ measured }) => measured.size > 0)
  const common = [...(contenders[0]?.measured.keys() ?? [])].filter((subject) =>
    contenders.every(({ measured }) => measured.has(subject)),
  )
  const scores = groups.map(({ measured }) => spreadOf(common.map((subject) => measured.get(subject)))?.mean ?? null)
  const methods = groups.map(({ method, own }, n) => {
    const rankedMm = scores[n]
    const rank =
      rankedMm === null ? null : 1 + scores.filter((other) => other !== null && other < rankedMm - 1e-9).length
    return { method, ...cohortFigures(own), rankedMm, rank }
  })
  const last = methods.length + 1
  return { methods: methods.sort((a, b) => (a.rank ?? last) - (b.rank ?? last)), rankedOn: common.length }
}
