import { seededRandom } from '../../numeric/random.ts'
import type { Tissue } from './parameters.ts'
import { sampleEnvelope } from './sampler.ts'

const REFERENCE_SAMPLES = 4096
/** Allows for the estimate's own error, and for differences too small to matter. */
const LEEWAY = 0.025

/** The samples that have a value, in units of their root mean square. */
export function normalised(envelope: Float32Array): Float32Array {
  const kept = envelope.filter((amplitude) => amplitude > 0)
  const scale = Math.sqrt(kept.reduce((sum, amplitude) => sum + amplitude ** 2, 0) / kept.length)
  return kept.map((amplitude) => amplitude / scale)
}

/** Whether the Kolmogorov-Smirnov distance to samples of the fitted distribution is more than chance explains. */
export function fitsPoorly(envelope: Float32Array, independent: number, fitted: Tissue): boolean {
  const observed = normalised(envelope).sort()
  const expected = normalised(sampleEnvelope(fitted, REFERENCE_SAMPLES, seededRandom('misfit'))).sort()
  let [below, distance] = [0, 0]
  expected.forEach((amplitude, rank) => {
    while (observed[below] < amplitude) below++
    distance = Math.max(distance, Math.abs(below / observed.length - rank / expected.length))
  })
  return distance > LEEWAY + 1.63 * Math.sqrt(1 / independent + 1 / REFERENCE_SAMPLES)
}
