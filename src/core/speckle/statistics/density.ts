import { addSample, SUMS } from './features.ts'
import type { Tissue } from './parameters.ts'

// Equation (1) oscillates and decays slowly. The same density is a gamma mixture of Rice densities, which is smooth in
// the logarithm of the diffuse power, so the trapezoid rule converges on it exponentially.
const POWERS = Array.from({ length: 460 }, (_, node) => Math.exp(-40 + node / 10))

function mixtureWeights(log10Alpha: number): number[] {
  const alpha = 10 ** log10Alpha
  const weights = POWERS.map((power) => Math.exp(alpha * (Math.log(power) - power + 1)))
  const total = weights.reduce((sum, weight) => sum + weight)
  return weights.map((weight) => weight / total)
}

/** exp(-x) I₀(x), by its power series or, for large x, its asymptotic one. */
function scaledBessel(x: number): number {
  const isLarge = x > 20
  let sum = 1
  for (let n = 1, term = 1; term > 1e-14 * sum; n++) {
    term *= isLarge ? (2 * n - 1) ** 2 / (8 * n * x) : (x / (2 * n)) ** 2
    sum += term
  }
  return isLarge ? sum / Math.sqrt(2 * Math.PI * x) : sum * Math.exp(-x)
}

function rice(amplitude: number, k: number, power: number): number {
  return (amplitude / power) * Math.exp(-((amplitude - k) ** 2) / (2 * power)) * scaledBessel((amplitude * k) / power)
}

/** The Homodyned-K density, at the scale where E[A²] = k² + 2. */
export function density({ log10Alpha, k }: Tissue): (amplitude: number) => number {
  const weights = mixtureWeights(log10Alpha)
  return (amplitude) => POWERS.reduce((sum, power, node) => sum + weights[node] * rice(amplitude, k, power), 0)
}

const [REACH, AMPLITUDES] = [9, 96]

function riceSums(k: number, power: number): Float64Array {
  const sums = new Float64Array(SUMS)
  const start = Math.max(0, k - REACH * Math.sqrt(power))
  const length = k + REACH * Math.sqrt(power) - start
  for (let node = 0.5; node < AMPLITUDES; node++) {
    // Crowded towards the start, where the logarithm has its pole.
    const share = node / AMPLITUDES
    const amplitude = start + length * share ** 2
    addSample(sums, amplitude, (rice(amplitude, k, power) * 2 * length * share) / AMPLITUDES)
  }
  return sums
}

/** What the sums behind the features tend to. Most of the work depends on k alone. */
export function expectedSums(k: number): (log10Alpha: number) => Float64Array {
  const components = POWERS.map((power) => riceSums(k, power))
  return (log10Alpha) => {
    const sums = new Float64Array(SUMS)
    mixtureWeights(log10Alpha).forEach((weight, node) => {
      for (let n = 0; n < SUMS; n++) sums[n] += weight * components[node][n]
    })
    return sums
  }
}
