import { studentt } from 'jstat'
import { chunk, mean, sampleCorrelation, sampleStandardDeviation } from 'simple-statistics'

export type Pair = readonly [number, number]

/** Below this, a series is constant but for rounding, and correlates with nothing. */
const NO_SPREAD = 1e-6

export const meanOrNull = (values: number[]): number | null => (values.length > 0 ? mean(values) : null)
export const deviationOrNull = (values: number[]): number | null =>
  values.length > 1 ? sampleStandardDeviation(values) : null

const twoSidedP = (t: number, degreesOfFreedom: number): number =>
  Number.isFinite(t) ? 2 * studentt.cdf(-Math.abs(t), degreesOfFreedom) : 0

/** Pearson's, or null where it is undefined. */
export function correlation(pairs: readonly Pair[]): { r: number; p: number } | null {
  const [xs, ys] = [pairs.map(([x]) => x), pairs.map(([, y]) => y)]
  if (pairs.length < 3 || [xs, ys].some((values) => sampleStandardDeviation(values) < NO_SPREAD)) return null
  const r = sampleCorrelation(xs, ys)
  return { r, p: twoSidedP(r * Math.sqrt((pairs.length - 2) / (1 - r * r)), pairs.length - 2) }
}

/** Two-sided. The difference is the first of each pair less the second. */
export function pairedTTest(pairs: readonly Pair[]): { difference: number; t: number; p: number } | null {
  const differences = pairs.map(([a, b]) => a - b)
  const deviation = deviationOrNull(differences)
  if (!deviation) return null
  const difference = mean(differences)
  const t = (difference * Math.sqrt(pairs.length)) / deviation
  return { difference, t, p: twoSidedP(t, pairs.length - 1) }
}

/** The means of runs of 20 pairs in order of x, as in the paper's plots. Averaging so raises any correlation. */
export function binned(pairs: readonly Pair[]): Pair[] {
  if (pairs.length === 0) return []
  const runs = chunk(
    pairs.toSorted(([a], [b]) => a - b),
    20,
  )
  return runs.map((run) => [mean(run.map(([x]) => x)), mean(run.map(([, y]) => y))])
}
