import { sharedArray } from '../../compute/compute.ts'
import type { Voxels } from '../../geometry/volume.ts'
import type { Signal } from '../choices.ts'
import type { Extent } from '../settings.ts'
import { envelopeDetector } from './analytic.ts'
import type { Frame } from './frame.ts'

export interface RecordingInfo extends Extent {
  readonly signal: Signal
  readonly frames: number
  /** Between samples and between lines, when the file gives it. */
  readonly spacingMm: Extent | null
  /** For a table, whose columns stand as frames. */
  readonly columns?: readonly string[]
  readonly warnings: readonly string[]
}

/** The values as the file stores them, with the steps that lead through them. */
export interface Recording extends RecordingInfo {
  readonly values: Voxels
  readonly strides: Extent & { readonly frames: number; readonly quadrature: number }
  /** For RF, as a share of the sampling rate. Zero removes only the offset, and null nothing. */
  readonly highPass: number | null
}

/** Real echoes cross zero, but don't stay there. */
const SHORTEST_FILL = 8

export function storedLine(
  { values, strides, samples }: Recording,
  frame: number,
  line: number,
  quadrature = 0,
): Float32Array {
  const first = frame * strides.frames + line * strides.lines + quadrature * strides.quadrature
  const stored = new Float32Array(samples)
  for (let n = 0; n < samples; n++) stored[n] = values[first + n * strides.samples]
  return stored
}

/** The largest of the values times `sign`, if far more sit on it than on the next one, as saturation leaves them. */
function ceilingOf(lines: readonly Float32Array[], sign: number): number {
  let [top, onTop, next, onNext] = [0, 0, 0, 0]
  for (const line of lines) {
    for (let n = 0; n < line.length; n++) {
      const value = sign * line[n]
      if (!(value >= next)) continue
      if (value > top) [next, onNext, top, onTop] = [top, onTop, value, 1]
      else if (value === top) onTop++
      else if (value > next) [next, onNext] = [value, 1]
      else onNext++
    }
  }
  return top > 0 && onTop > 2 * Math.max(1, onNext) ? top : Infinity
}

/** Detection would smear echoes into the gaps of an RF line, so they are put back. */
function restoreGaps(stored: Float32Array, envelope: Float32Array): void {
  for (let n = 0, zeros = 0; n < stored.length; n++) {
    zeros = stored[n] === 0 ? zeros + 1 : 0
    if (zeros >= SHORTEST_FILL && stored[n + 1] !== 0) envelope.fill(0, n + 1 - zeros, n + 1)
    if (Number.isNaN(stored[n])) envelope[n] = NaN
  }
}

export function detectFrame(recording: Recording, frame: number): Frame {
  const { signal, samples, lines, highPass } = recording
  const parts = (signal === 'iq' ? [0, 1] : [0]).map((part) =>
    Array.from({ length: lines }, (_, line) => storedLine(recording, frame, line, part)),
  )
  const [ceiling, floor] = [ceilingOf(parts.flat(), 1), -ceilingOf(parts.flat(), -1)]
  const [envelope, clipped] = [new Float32Array(samples * lines), sharedArray(Uint8Array, samples * lines)]
  const detect = signal === 'rf' && envelopeDetector(samples, highPass)
  for (let line = 0; line < lines; line++) {
    const [stored, quadrature] = parts.map((part) => part[line])
    const amplitudes = envelope.subarray(line * samples, (line + 1) * samples)
    if (detect) {
      detect(stored, amplitudes)
      restoreGaps(stored, amplitudes)
    } else if (quadrature) {
      for (let n = 0; n < samples; n++) amplitudes[n] = Math.sqrt(stored[n] ** 2 + quadrature[n] ** 2)
    } else amplitudes.set(stored)
    for (const { [line]: values } of parts)
      for (let n = 0; n < samples; n++) if (values[n] >= ceiling || values[n] <= floor) clipped[line * samples + n] = 1
  }
  return { samples, lines, envelope, clipped }
}

export function infoOf({ signal, samples, lines, frames, spacingMm, warnings }: RecordingInfo): RecordingInfo {
  return { signal, samples, lines, frames, spacingMm, warnings }
}
