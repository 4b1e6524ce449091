import type { Extent } from '../settings.ts'
import type { Frame } from './frame.ts'

const LONGEST_LAG = 128
/** Speckle has decorrelated by this multiple of the lag where it falls to a half. What is left there is anatomy. */
const HALF_WIDTHS = 3
/** A correlation must exceed this, and this many standard errors, to count. */
const [LEAST_CORRELATION, STANDARD_ERRORS] = [0.03, 2.5]

/** In two sums, so that neither addition waits for the other. */
function laggedProducts(values: Float32Array, at: number, end: number, shift: number): number {
  let even = 0
  let odd = 0
  for (; at + 1 < end; at += 2) {
    even += values[at] * values[at + shift]
    odd += values[at + 1] * values[at + 1 + shift]
  }
  return even + odd + (at < end ? values[at] * values[at + shift] : 0)
}

/**
 * How many samples, and how many lines, make one independent observation: the integral of the amplitude's
 * autocorrelation along each axis, up to the lag where it is lost in noise.
 */
export function correlationLengths({ samples, lines, envelope }: Frame): Extent {
  let count = 0
  let sum = 0
  let squares = 0
  for (let at = 0; at < envelope.length; at++) {
    if (!(envelope[at] > 0)) continue
    count++
    sum += envelope[at]
  }
  const mean = sum / count
  const centred = new Float32Array(envelope.length)
  for (let at = 0; at < envelope.length; at++) {
    if (envelope[at] > 0) centred[at] = envelope[at] - mean
    squares += centred[at] * centred[at]
  }
  const correlation = (down: number, across: number): number => {
    const shift = across * samples + down
    let products = 0
    for (let line = 0; line < lines - across; line++)
      products += laggedProducts(centred, line * samples, (line + 1) * samples - down, shift)
    return products / squares / ((1 - down / samples) * (1 - across / lines))
  }
  const least = Math.max(LEAST_CORRELATION, STANDARD_ERRORS / Math.sqrt(count))
  const integral = (extent: number, correlationAt: (lag: number) => number): number => {
    let length = 1
    for (let lag = 1, last = Math.min(LONGEST_LAG, extent / 2); lag <= last; lag++) {
      const value = correlationAt(lag)
      if (!(value > least)) break
      if (value < 0.5) last = Math.min(last, HALF_WIDTHS * lag)
      length += 2 * value * (1 - lag / extent)
    }
    return length
  }
  return {
    samples: integral(samples, (lag) => correlation(lag, 0)),
    lines: integral(lines, (lag) => correlation(0, lag)),
  }
}

export function samplesPerObservation(frame: Frame): number {
  const { samples, lines } = correlationLengths(frame)
  return samples * lines
}
