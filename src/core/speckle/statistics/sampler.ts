import { randomGamma, randomNormal } from 'd3-random'
import type { Random } from '../../numeric/random.ts'
import type { NoiseModel } from '../choices.ts'
import type { Tissue } from './parameters.ts'

/** Draws Z / α, the local power of the diffuse echo, whose mean is 1. */
function textureSampler({ log10Alpha }: Tissue, random: Random): () => number {
  const alpha = 10 ** log10Alpha
  return randomGamma.source(() => random.uniform())(alpha, 1 / alpha)
}

/** Independent amplitudes, by the paper's equation (2) with k as the amplitude ratio. */
export function sampleEnvelope(tissue: Tissue, count: number, random: Random): Float32Array {
  const texture = textureSampler(tissue, random)
  const normal = randomNormal.source(() => random.uniform())()
  const envelope = new Float32Array(count)
  for (let n = 0; n < count; n++) {
    const spread = Math.sqrt(texture())
    envelope[n] = Math.sqrt((tissue.k + spread * normal()) ** 2 + (spread * normal()) ** 2)
  }
  return envelope
}

/** SNR = 10 log₁₀(E[A²] / 2σ²), where σ is the scale of the Rayleigh noise. */
export function addNoise(envelope: Float32Array, snrDb: number, model: NoiseModel, random: Random): Float32Array {
  const power = envelope.reduce((sum, amplitude) => sum + amplitude ** 2, 0) / envelope.length
  const normal = randomNormal.source(() => random.uniform())(0, Math.sqrt(power / (2 * 10 ** (snrDb / 10))))
  // Complex noise has no preferred phase, so the echo's own phase doesn't matter.
  return envelope.map((amplitude) =>
    model === 'complex'
      ? Math.sqrt((amplitude + normal()) ** 2 + normal() ** 2)
      : amplitude + Math.sqrt(normal() ** 2 + normal() ** 2),
  )
}

/**
 * Interleaved I and Q along a line with `oversampling` samples to a resolution cell. Each amplitude is exactly
 * Homodyned-K: the field is a moving sum of white noise, and the diffuse power holds for one cell at a time.
 */
export function sampleLine(
  tissueAt: (sample: number) => Tissue,
  count: number,
  oversampling: number,
  random: Random,
): Float32Array {
  const normal = randomNormal.source(() => random.uniform())(0, 1 / Math.sqrt(oversampling))
  const white = Float32Array.from({ length: 2 * (count + oversampling) }, normal)
  const phase = random.index(oversampling)
  const line = new Float32Array(2 * count)
  for (let n = 0, k = 0, spread = 0; n < count; n++) {
    if (n === 0 || n % oversampling === phase) {
      const tissue = tissueAt(n)
      k = tissue.k
      spread = Math.sqrt(textureSampler(tissue, random)())
    }
    line[2 * n] = k
    for (let at = 0; at < 2 * oversampling; at++) line[2 * n + (at % 2)] += spread * white[2 * n + at]
  }
  return line
}
