import type { Random } from '../../numeric/random.ts'
import { FEATURES, featuresOf, sumsOf } from '../statistics/features.ts'
import { intoRange, perParameter, RANGE, type PerParameter } from '../statistics/parameters.ts'
import { sampleEnvelope } from '../statistics/sampler.ts'
import { FEWEST_INDEPENDENT, MOST_INDEPENDENT } from './inputs.ts'

/** An example is its features, its number of samples, and the two labels. */
export const EXAMPLE_WIDTH = FEATURES.length + 3
/** A set of samples, and its two halves. */
export const EXAMPLES_PER_TISSUE = 3

/**
 * Labels overshoot the range by this much, and stand there for "at the edge or beyond". That gives the edges a share
 * of the prior, without which an interval could never reach one.
 */
const OVERSHOOT = 0.05
/** How far beyond each edge tissues are simulated, so that the network meets what real data will show it. */
const BEYOND: PerParameter<readonly [number, number]> = { log10Alpha: [-0.8, 1.5], k: [0, 3] }
/** Larger sets grow rarer in proportion to their cost. */
const LARGEST_COMMON = 6000

function drawCount(random: Random): number {
  for (;;) {
    const count = Math.exp(random.uniform(Math.log(2 * FEWEST_INDEPENDENT), Math.log(MOST_INDEPENDENT)))
    if (random.uniform() < LARGEST_COMMON / count) return Math.round(count)
  }
}

export function simulateExamples(random: Random): number[] {
  const labels = perParameter((name) => random.uniform(RANGE[name][0] - OVERSHOOT, RANGE[name][1] + OVERSHOOT))
  const tissue = perParameter((name) => {
    const edge = intoRange(name, labels[name])
    const share = (labels[name] - edge) / OVERSHOOT
    // The first half of the overshoot stays on the edge.
    return edge + BEYOND[name][Number(share > 0)] * Math.max(0, 2 * Math.abs(share) - 1) ** 2
  })
  const half = Math.round(drawCount(random) / 2)
  const [first, second] = [0, 1].map(() => sumsOf(sampleEnvelope(tissue, half, random)))
  return [first, second, first.map((sum, n) => sum + second[n])].flatMap((sums) => [
    ...featuresOf(sums),
    sums[0],
    labels.log10Alpha,
    labels.k,
  ])
}
