import type { Extent } from '../settings.ts'
import type { Frame } from './frame.ts'

const LONGEST_LAG = 128
/** Speckle has decorrelated by this multiple of the lag where it falls to a half. What is left there is anatomy. */
const HALF_WIDTHS = 3
/** A correlation must exceed this, and this many standard errors, to count. */
const [LEAST_CORRELATION, STANDARD_ERRORS] = [0.03, 2.5]

/**
 * How many samples, and how many lines, make one independent observation: the integral of the amplitude's
 * autocorrelation along each axis, up to the lag where it is lost in noise.
 */
export function correlationLengths({ samples, lines, envelope }: Frame): Extent {
  let [count, sum, squares] = [0, 0, 0]
  for (let at = 0; at < envelope.length; at++) {
    if (!(envelope[at] > 0)) continue
    count++
    sum += envelope[at]
  }
  const centred = new Float32Array(envelope.length)
  for (let at = 0; at < envelope.length; at++) {
    if (envelope[at] > 0) centred[at] = envelope[at] - sum / count
    squares += centred[at] ** 2
  }
  const correlation = (down: number, across: number): number => {
    const shift = across * samples + down
    let products = 0
    for (let line = 0; line < lines - across; line++)
      for (let at = line * samples, end = at + samples - down; at < end; at++)
        products += centred[at] * centred[at + shift]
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
