import { FEWEST_INDEPENDENT } from '../network/inputs.ts'
import { featuresOf, isConstant, sumsOf } from '../statistics/features.ts'
import { correlationLengths, samplesPerObservation } from './correlation.ts'
import { FEWEST_SAMPLES, type Frame } from './frame.ts'
import { DECIBELS_PER_NEPER, flatten } from './gain.ts'

export interface SampleSet {
  /** After any correction of the gain. */
  readonly envelope: Float32Array
  readonly features: number[]
  readonly count: number
  readonly independent: number
  /** The span of the trend that was divided out, or zero. */
  readonly gainDb: number
  readonly clippedShare: number
  readonly zeroShare: number
}

/** In independent observations, for a region and for a single line: far too wide to follow the speckle itself. */
const [REACH, LINE_REACH] = [48, 2048]

/** A trend is only removed when chance cannot explain it, since removing one adds a little noise. */
function withoutTrend(patch: Frame): { level: Frame; gainDb: number } {
  const cell = correlationLengths(patch)
  const within = (extent: number, length: number): number =>
    Math.min(extent, Math.round(Math.min(length, 16) * (patch.lines > 1 ? REACH : LINE_REACH)))
  const reach = { samples: within(patch.samples, cell.samples), lines: within(patch.lines, cell.lines) }
  const level = flatten(patch, reach)
  let [count, sum, squares, restSum, restSquares, least, most] = [0, 0, 0, 0, 0, Infinity, -Infinity]
  level.envelope.forEach((amplitude, at) => {
    if (!(amplitude > 0)) return
    const rest = Math.log(amplitude)
    const gain = Math.log(patch.envelope[at]) - rest
    count++
    sum += gain
    squares += gain ** 2
    restSum += rest
    restSquares += rest ** 2
    least = Math.min(least, gain)
    most = Math.max(most, gain)
  })
  const explained = (squares - sum ** 2 / count) / (restSquares - restSum ** 2 / count)
  const freedom = (1 + patch.samples / reach.samples) * (1 + patch.lines / reach.lines) - (patch.lines > 1 ? 1 : 2.5)
  const isReal = (explained * count) / samplesPerObservation(level) > freedom + 6 * Math.sqrt(2 * freedom)
  return isReal ? { level, gainDb: DECIBELS_PER_NEPER * (most - least) } : { level: patch, gainDb: 0 }
}

/** What the network needs of a patch, or why it cannot be used. `unordered` samples are taken as independent. */
export function prepareSet(patch: Frame, unordered = false): SampleSet | { readonly fault: string } {
  const stored = sumsOf(patch.envelope)
  const [count] = stored
  if (count < FEWEST_SAMPLES)
    return {
      fault: `is too short: it has ${count} samples above zero, and at least ${FEWEST_SAMPLES} are needed. Give more.`,
    }
  if (isConstant(featuresOf(stored))) return { fault: 'is constant, so it holds no speckle. Leave it out.' }
  const { level, gainDb } = unordered ? { level: patch, gainDb: 0 } : withoutTrend(patch)
  const features = featuresOf(level === patch ? stored : sumsOf(level.envelope))
  const independent = Math.round(unordered ? count : count / samplesPerObservation(level))
  if (independent < FEWEST_INDEPENDENT || isConstant(features))
    return {
      fault:
        `has too few independent samples: neighbours are so alike that its ${count} count as ${independent}, and ` +
        `${FEWEST_INDEPENDENT} are needed. Take a larger or more uniform region or, if the samples were sorted, add --independent.`,
    }
  const zeros = patch.envelope.reduce((sum, amplitude) => sum + Number(amplitude === 0), 0)
  const clipped = patch.clipped.reduce((sum, flag) => sum + flag, 0)
  return {
    envelope: level.envelope,
    features,
    count,
    independent,
    gainDb,
    clippedShare: clipped / count,
    zeroShare: zeros / (zeros + count),
  }
}
