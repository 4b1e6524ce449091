/** R, S and K are the mean over the deviation, the skewness and the kurtosis of a power of the amplitude. */
export const FEATURES = ['R_0.88', 'S_0.88', 'K_0.88', 'R_0.72', 'S_0.72', 'K_0.72', 'X', 'U'] as const

/**
 * Every feature follows from these sums, so that overlapping windows can share their work: the count, four powers
 * of A^0.88, four of A^0.72, then I, ln I and I ln I for the intensity I = A².
 */
export const SUMS = 12

/** Zero has no logarithm and NaN no value, so both are left out. */
export function addSample(sums: Float64Array, amplitude: number, weight = 1): void {
  if (!(amplitude > 0)) return
  const log = Math.log(amplitude)
  // One exponential gives both powers: 0.72 and 0.88 are 9 and 11 times 0.08.
  const root = Math.exp(0.08 * log)
  const cube = root * root * root
  const low = cube * cube * cube
  const high = low * root * root
  const intensity = weight * amplitude * amplitude
  sums[0] += weight
  for (let order = 1, a = weight, b = weight; order <= 4; order++) {
    sums[order] += a *= high
    sums[4 + order] += b *= low
  }
  sums[9] += intensity
  sums[10] += 2 * weight * log
  sums[11] += 2 * intensity * log
}

export function sumsOf(envelope: Float32Array): Float64Array {
  const sums = new Float64Array(SUMS)
  for (let n = 0; n < envelope.length; n++) addSample(sums, envelope[n])
  return sums
}

/** In the order of `FEATURES`. Moments divide by the count. None depends on the scale. */
export function featuresOf(sums: Float64Array): number[] {
  const count = sums[0]
  const features: number[] = []
  for (let at = 1; at <= 5; at += 4) {
    const mean = sums[at] / count
    const second = sums[at + 1] / count
    const third = sums[at + 2] / count
    const square = mean * mean
    const variance = second - square
    const deviation = Math.sqrt(variance)
    features.push(
      mean / deviation,
      (third - 3 * mean * second + 2 * mean * square) / (variance * deviation),
      (sums[at + 3] / count - 4 * mean * third + 6 * square * second - 3 * square * square) / (variance * variance),
    )
  }
  const meanLog = sums[10] / count
  features.push(sums[11] / sums[9] - meanLog, meanLog - Math.log(sums[9] / count))
  return features
}

/** Below this spread, relative to the mean, the higher moments are rounding error. */
const LEAST_SPREAD = 1e-3

export const isConstant = ([meanOverDeviation]: readonly number[]): boolean => !(meanOverDeviation < 1 / LEAST_SPREAD)
