import { byMethod, measuredOf, type CohortEntry } from '../../library/cohort.ts'
import type { Markup } from '../markup.ts'
import { histogramPlot } from './histogram-plot.ts'
import type { Point } from './plot-frame.ts'
import { linePlot, scatterPlot, type Series } from './series-plots.ts'

/** The percentage of the values that are at most x, as steps. */
function cumulative(values: readonly (number | null | undefined)[]): Point[] {
  const sorted = values.filter((value) => typeof value === 'number').sort((a, b) => a - b)
  return sorted.flatMap((value, n): Point[] => [n, n + 1].map((count) => [value, (100 * count) / sorted.length]))
}

/** The plots that a cohort's figures allow, with a series for each method when there are several. */
export function cohortPlots(entries: readonly CohortEntry[], size: { width?: number; height?: number } = {}): Markup[] {
  const assessed = entries.filter(({ outcome }) => outcome)
  if (assessed.length === 0) return []
  const methods = byMethod(assessed)
  const seriesOf = (make: (own: CohortEntry[]) => Series): Series[] =>
    methods.map(([method, own]) => ({ ...make(own), name: methods.length > 1 ? method : undefined }))
  const pairs = (pointOf: (entry: CohortEntry) => (number | null | undefined)[]): Series[] =>
    seriesOf((own) => ({
      points: own.map(pointOf).map(([x, y]) => [x ?? NaN, y ?? NaN]),
      labels: own.map(({ subject }) => subject),
    }))
  const tolerances = [...new Set(assessed.map(({ outcome }) => outcome?.toleranceMm ?? NaN))]
  const guides = tolerances.length === 1 ? [{ axis: 'x' as const, at: tolerances[0], label: 'tolerance' }] : []
  const shares = (title: string, valueOf: (entry: CohortEntry) => number | null | undefined): Markup =>
    linePlot(
      seriesOf((own) => ({ points: cumulative(own.map(valueOf)) })),
      { ...size, title, xLabel: 'Mean error, mm', yLabel: '% of sweeps at or below', yRange: [0, 100], guides },
    )
  const estimated = [
    methods.length > 1
      ? shares('Estimated error', ({ outcome }) => outcome?.estimatedMm)
      : histogramPlot(
          assessed.map(({ outcome }) => outcome?.estimatedMm ?? NaN),
          { ...size, title: 'Estimated error', xLabel: 'Mean error, mm', yLabel: 'Sweeps', guides },
        ),
    scatterPlot(
      pairs(({ outcome }) => [outcome?.estimatedMm, outcome && 100 * outcome.coverage]),
      {
        ...size,
        title: 'Evidence against error',
        xLabel: 'Estimated mean error, mm',
        yLabel: '% covered by evidence',
        yRange: [0, 100],
        guides,
      },
    ),
  ]
  if (assessed.every((entry) => measuredOf(entry) === null)) return estimated
  return [
    ...estimated,
    shares('Measured error', measuredOf),
    scatterPlot(
      pairs((entry) => [measuredOf(entry), entry.outcome?.estimatedAtLandmarksMm]),
      {
        ...size,
        title: 'Estimated against measured error',
        xLabel: 'Measured at the landmarks, mm',
        yLabel: 'Estimated there, mm',
        diagonal: true,
      },
    ),
  ]
}
