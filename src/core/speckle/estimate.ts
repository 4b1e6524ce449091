import type { Predictions } from './network/predict.ts'
import { alongRange, perParameter, RANGE, type Parameter, type PerParameter } from './statistics/parameters.ts'

export interface ParameterEstimate {
  readonly value: number
  /** Holds the truth 90% of the time. An end that lies on the edge of the trained range is open. */
  readonly interval: readonly [number, number]
  readonly epistemic: number
  readonly aleatoric: number
  readonly total: number
  /** Set where the estimate has stopped following the truth, so that only the interval's inner end means anything. */
  readonly bound: 'at-or-above-range' | 'at-or-below-range' | null
}

/** How near to an edge an estimate must lie, as a share of the range, to count as being at it. */
const NEAR_EDGE = 0.25

// Zero is where k ends by nature, so nothing lies below it.
const isOpenBelow = (name: Parameter, low: number): boolean => name !== 'k' && low <= RANGE[name][0] + 1e-6
const isOpenAbove = (name: Parameter, high: number): boolean => high >= RANGE[name][1] - 1e-6

export function boundOf(name: Parameter, value: number, low: number, high: number): ParameterEstimate['bound'] {
  if (isOpenAbove(name, high) && value > alongRange(name, 1 - NEAR_EDGE)) return 'at-or-above-range'
  return isOpenBelow(name, low) && value < alongRange(name, NEAR_EDGE) ? 'at-or-below-range' : null
}

const rounded = (value: number): number => Math.round(1e5 * value) / 1e5

export function estimateOf(predictions: Predictions, set: number): PerParameter<ParameterEstimate> {
  return perParameter((name) => {
    const { value, low, high, epistemic, aleatoric } = predictions[name]
    return {
      value: rounded(value[set]),
      interval: [rounded(low[set]), rounded(high[set])],
      epistemic: rounded(epistemic[set]),
      aleatoric: rounded(aleatoric[set]),
      total: rounded(Math.hypot(epistemic[set], aleatoric[set])),
      bound: boundOf(name, value[set], low[set], high[set]),
    }
  })
}

export function valueInWords({ value, interval: [low, high], bound }: ParameterEstimate): string {
  if (!bound) return value.toFixed(2)
  return bound === 'at-or-above-range' ? `≥ ${low.toFixed(2)}` : `≤ ${high.toFixed(2)}`
}

export function rangeInWords(name: Parameter, { interval: [low, high], bound }: ParameterEstimate): string {
  if (bound) return bound.replace('-range', ' the range').replaceAll('-', ' ')
  return `${isOpenBelow(name, low) ? '≤' : ''}${low.toFixed(2)} to ${isOpenAbove(name, high) ? '≥' : ''}${high.toFixed(2)}`
}

export const estimateInWords = (name: Parameter, estimate: ParameterEstimate): string =>
  `${valueInWords(estimate)} (${rangeInWords(name, estimate)})`

/** The second against the first. They count as different only when their 90% intervals don't overlap. */
export function compare(
  first: PerParameter<ParameterEstimate>,
  second: PerParameter<ParameterEstimate>,
): Record<Parameter, string> {
  const sentence = (name: Parameter): string => {
    const [a, b] = [first[name], second[name]]
    const gap = Math.max(b.interval[0] - a.interval[1], a.interval[0] - b.interval[1])
    if (gap <= 0) return 'no clear difference: the intervals overlap'
    const size =
      a.bound || b.bound
        ? `at least ${gap.toFixed(2)}`
        : `${Math.abs(b.value - a.value).toFixed(2)} ± ${Math.hypot(a.total, b.total).toFixed(2)}`
    return `${b.value > a.value ? 'higher' : 'lower'} by ${size}`
  }
  return perParameter(sentence)
}
