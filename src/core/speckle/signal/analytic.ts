import FFT from 'fft.js'

/** The spectrum of a real line, padded with zeros to a power of two. */
function spectra(samples: number, keepsMean: boolean): { fft: FFT; of: (line: Float32Array) => Float64Array } {
  const fft = new FFT(2 ** Math.ceil(Math.log2(Math.max(4, samples))))
  const [padded, spectrum] = [new Float64Array(fft.size), new Float64Array(2 * fft.size)]
  const of = (line: Float32Array): Float64Array => {
    let [sum, count] = [0, 0]
    for (let n = 0; n < samples; n++) {
      if (Number.isNaN(line[n])) continue
      sum += line[n]
      count++
    }
    for (let n = 0; n < samples; n++) padded[n] = line[n] - (keepsMean ? 0 : sum / count) || 0
    fft.realTransform(spectrum, padded)
    return spectrum
  }
  return { fft, of }
}

/** Writes the modulus of an RF line's analytic signal. Frequencies fade in from half of `highPass` to all of it. */
export function envelopeDetector(
  samples: number,
  highPass: number | null,
): (line: Float32Array, envelope: Float32Array) => void {
  const { fft, of } = spectra(samples, highPass === null)
  const analytic = new Float64Array(2 * fft.size)
  const gains = Float64Array.from({ length: fft.size / 2 + 1 }, (_, bin) => {
    const rise = highPass ? Math.min(1, Math.max(0, (2 * bin) / fft.size / highPass - 1)) : 1
    return (bin % (fft.size / 2) === 0 ? 1 : 2) * Math.sin((rise * Math.PI) / 2) ** 2
  })
  return (line, envelope) => {
    const spectrum = of(line).fill(0, 2 * gains.length)
    for (let at = 0; at < 2 * gains.length; at++) spectrum[at] *= gains[at >> 1]
    fft.inverseTransform(analytic, spectrum)
    for (let n = 0; n < samples; n++) envelope[n] = Math.sqrt(analytic[2 * n] ** 2 + analytic[2 * n + 1] ** 2)
  }
}

/** White noise has a sixth of its power there. */
const MOST_POWER_BELOW_BAND = 0.25

/** A cut-off, as a share of the sampling rate, when much of the power lies far below the echoes' band; else zero. */
export function suggestHighPass(lines: readonly Float32Array[]): number {
  const { fft, of } = spectra(lines[0].length, false)
  const power = new Float64Array(fft.size / 2)
  for (const line of lines) {
    const spectrum = of(line)
    for (let at = 0; at < fft.size; at++) power[at >> 1] += spectrum[at] ** 2
  }
  const total = power.reduce((sum, value) => sum + value)
  const cutOff = power.reduce((sum, value, bin) => sum + value * bin, 0) / total / 3
  const below = power.reduce((sum, value, bin) => sum + (bin < cutOff ? value : 0), 0)
  return below / total > MOST_POWER_BELOW_BAND ? Number(((1.5 * cutOff) / fft.size).toPrecision(2)) : 0
}
