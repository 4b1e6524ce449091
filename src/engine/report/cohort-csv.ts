import type { CohortRow, MethodFigures } from '../../core/library/cohort.ts'
import type { SkippedCase } from '../../core/cases/found-case.ts'
import { toCsv, type CsvCell } from '../files/csv.ts'

const rounded = (value: number | null | undefined): CsvCell => value && Number(value.toFixed(3))

/** Sweeps are numbered in the order that they first appear, which lets a report refer to them without their names. */
export function sweepNumbers(rows: readonly CohortRow[]): Map<string, number> {
  return new Map([...new Set(rows.map(({ subject }) => subject))].map((subject, n) => [subject, n + 1]))
}

function resultCells(row: Partial<CohortRow>, status: string, sweepNumber?: number): Record<string, CsvCell> {
  const { outcome } = row
  return {
    case: row.case,
    stage: row.stage,
    method: row.method,
    status,
    verdict: outcome?.verdict,
    cause: outcome?.cause,
    tolerance_mm: outcome?.toleranceMm,
    estimated_mm: rounded(outcome?.estimatedMm),
    lower_mm: rounded(outcome?.lowerMm),
    upper_mm: rounded(outcome?.upperMm),
    coverage: rounded(outcome?.coverage),
    landmarks: outcome?.landmarks,
    measured_mm: rounded(outcome?.measuredMm),
    measured_max_mm: rounded(outcome?.measuredMaxMm),
    estimated_at_landmarks_mm: rounded(outcome?.estimatedAtLandmarksMm),
    fitted_to_landmarks: outcome && (row.fittedToLandmarks ?? false),
    smallest_jacobian: rounded(outcome?.smallestJacobian),
    folded: outcome && outcome.smallestJacobian <= 0,
    estimator: outcome?.estimator,
    review: row.review,
    sweep_number: sweepNumber,
    report: row.report,
    messages: row.messages?.join(' '),
  }
}

/** A row for each registration of each sweep, and for each case that was skipped. */
export function resultsCsv(rows: readonly CohortRow[], skipped: readonly SkippedCase[]): string {
  const numbers = sweepNumbers(rows)
  const statusOf = ({ outcome, messages }: CohortRow): string =>
    outcome ? 'assessed' : messages.length > 0 ? 'failed' : 'not assessed'
  return toCsv(
    [
      ...rows.map((row) => resultCells(row, statusOf(row), numbers.get(row.subject))),
      ...skipped.map(({ id, reason }) => resultCells({ case: id, messages: [reason] }, 'skipped')),
    ],
    Object.keys(resultCells({}, '')),
  )
}

export function methodsCsv(methods: readonly MethodFigures[]): string {
  return toCsv(
    methods.map(
      ({ method, rank, rankedMm, entries, assessed, measuredMm, estimatedMm, coverage, folded, verdicts }) => ({
        method,
        rank,
        ranked_mm: rounded(rankedMm),
        sweeps: entries,
        assessed,
        measured_mean_mm: rounded(measuredMm?.mean),
        measured_sd_mm: rounded(measuredMm?.deviation),
        measured_median_mm: rounded(measuredMm?.median),
        estimated_mean_mm: rounded(estimatedMm?.mean),
        estimated_sd_mm: rounded(estimatedMm?.deviation),
        estimated_median_mm: rounded(estimatedMm?.median),
        coverage: rounded(coverage?.mean),
        folded,
        ...verdicts,
      }),
    ),
  )
}
