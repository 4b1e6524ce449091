import { linearRegression, mean, quantile } from 'simple-statistics'
import { z } from 'zod'
import type { Answered } from './accuracy.ts'

/** Turns the spread of the Monte Carlo samples, which is far smaller than the network's real error, into that error. */
export const calibrationSchema = z.object({
  /** The variance of the error is floor² + (factor × spread)². */
  floorMm: z.number().positive(),
  spreadFactor: z.number().nonnegative(),
  /**
   * The 90% interval reaches this many standard deviations to each side. Random shifts mostly show a network reading too
   * much, but the same fault makes it read too little once a matcher has corrected the registration.
   */
  reach: z.number().nonnegative(),
  /** The patients that it was measured on. */
  on: z.array(z.string()),
  /** False when those patients were also trained on. The intervals are then too narrow for a new patient. */
  heldOut: z.boolean(),
})

export type Calibration = z.infer<typeof calibrationSchema>
type Variance = Pick<Calibration, 'floorMm' | 'spreadFactor'>

const COVERAGE = 0.9
/** Dropout may account for at most this share of the variance, so that samples that happen to agree claim no certainty. */
const MOST_EXPLAINED = 0.5
const SMALLEST_FLOOR_MM = 0.01

export const uncertaintyMm = ({ floorMm, spreadFactor }: Variance, spreadMm: number): number =>
  Math.hypot(floorMm, spreadFactor * spreadMm)

export function intervalMm(calibration: Calibration, errorMm: number, spreadMm: number): [number, number] {
  const reachMm = calibration.reach * uncertaintyMm(calibration, spreadMm)
  return [Math.max(0, errorMm - reachMm), errorMm + reachMm]
}

export function calibrate(outcomes: readonly Answered[], heldOut: boolean): Calibration {
  const misses = outcomes.map(({ trueMm, answer }) => ({ miss: trueMm - answer.errorMm, spread: answer.spreadMm ?? 0 }))
  const meanSquare = mean(misses.map(({ miss }) => miss ** 2))
  const meanSpread = mean(misses.map(({ spread }) => spread ** 2))
  const { m: slope } = linearRegression(misses.map(({ miss, spread }) => [spread ** 2, miss ** 2]))
  const factor = slope > 0 ? Math.min(slope, (MOST_EXPLAINED * meanSquare) / meanSpread) : 0
  const variance = {
    floorMm: Math.max(SMALLEST_FLOOR_MM, Math.sqrt(meanSquare - factor * meanSpread)),
    spreadFactor: Math.sqrt(factor),
  }
  const scores = misses.map(({ miss, spread }) => Math.abs(miss) / uncertaintyMm(variance, spread))
  const on = [...new Set(outcomes.map(({ patient }) => patient))]
  // Most of the error is a patient's own, so a new one strays further than these few do, as in any prediction interval.
  const widening = Math.sqrt(1 + 1 / on.length)
  return { ...variance, reach: widening * quantile(scores, COVERAGE), on, heldOut }
}
