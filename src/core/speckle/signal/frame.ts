import type { Extent, Region } from '../settings.ts'

/** Linear amplitudes, line after line. NaN has no value, and zero is fill: statistics leave out both. */
export interface Frame extends Extent {
  readonly envelope: Float32Array
  /** 1 where the receiver was saturated. */
  readonly clipped: Uint8Array
}

export const FEWEST_SAMPLES = 256

/** Above these shares of the samples, an estimate is flagged. */
export const [MOST_CLIPPED, MOST_ZEROS] = [0.001, 0.01]

export const wholeOf = ({ samples, lines }: Extent): Region => ({ samples: [0, samples], lines: [0, lines] })

export function cut(frame: Frame, { samples: [top, bottom], lines: [left, right], ellipse }: Region): Frame {
  const [samples, lines] = [bottom - top, right - left]
  const envelope = new Float32Array(samples * lines).fill(NaN)
  const clipped = new Uint8Array(envelope.length)
  for (let line = 0; line < lines; line++) {
    const inset = ellipse ? Math.round((samples / 2) * (1 - Math.sqrt(1 - ((2 * line + 1) / lines - 1) ** 2))) : 0
    const [from, to] = [top + inset, bottom - inset].map((sample) => (left + line) * frame.samples + sample)
    envelope.set(frame.envelope.subarray(from, to), line * samples + inset)
    clipped.set(frame.clipped.subarray(from, to), line * samples + inset)
  }
  return { samples, lines, envelope, clipped }
}

/** Whole patches side by side, from the first corner. */
export function tiles(area: Extent, { samples, lines }: Extent): Region[] {
  const regions: Region[] = []
  for (let left = 0; left + lines <= area.lines; left += lines)
    for (let top = 0; top + samples <= area.samples; top += samples)
      regions.push({ samples: [top, top + samples], lines: [left, left + lines] })
  return regions
}
