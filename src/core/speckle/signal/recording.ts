import { sharedArray } from '../../compute/compute.ts'
import type { Voxels } from '../../geometry/volume.ts'
import type { Job } from '../../job/job.ts'
import type { Signal } from '../choices.ts'
import type { Extent } from '../settings.ts'
import { envelopeTask } from './envelope.task.ts'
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
function ceilingOf(parts: readonly Float32Array[], sign: number): number {
  let top = 0
  let onTop = 0
  let next = 0
  let onNext = 0
  for (const part of parts) {
    for (let n = 0; n < part.length; n++) {
      const value = sign * part[n]
      if (!(value >= next)) continue
      if (value > top) [next, onNext, top, onTop] = [top, onTop, value, 1]
      else if (value === top) onTop++
      else if (value > next) [next, onNext] = [value, 1]
      else onNext++
    }
  }
  return top > 0 && onTop > 2 * Math.max(1, onNext) ? top : Infinity
}

function storedFrame(recording: Recording, frame: number, quadrature: number): Float32Array {
  const { samples, lines } = recording
  const stored = sharedArray(Float32Array, samples * lines)
  for (let line = 0; line < lines; line++) stored.set(storedLine(recording, frame, line, quadrature), line * samples)
  return stored
}

function clippedIn(parts: readonly Float32Array[]): Uint8Array {
  const [ceiling, floor] = [ceilingOf(parts, 1), -ceilingOf(parts, -1)]
  const clipped = sharedArray(Uint8Array, parts[0].length)
  for (const values of parts)
    for (let n = 0; n < values.length; n++) if (values[n] >= ceiling || values[n] <= floor) clipped[n] = 1
  return clipped
}

/** Of a recording that needs no detection. */
export function envelopeFrame(recording: Recording, frame: number): Frame {
  const envelope = storedFrame(recording, frame, 0)
  return { samples: recording.samples, lines: recording.lines, envelope, clipped: clippedIn([envelope]) }
}

export async function detectFrame(recording: Recording, frame: number, job: Job): Promise<Frame> {
  const { signal, samples, lines, highPass } = recording
  if (signal === 'envelope') return envelopeFrame(recording, frame)
  const stored = storedFrame(recording, frame, 0)
  const envelope = sharedArray(Float32Array, stored.length)
  if (signal === 'iq') {
    const quadrature = storedFrame(recording, frame, 1)
    for (let n = 0; n < stored.length; n++) envelope[n] = Math.sqrt(stored[n] ** 2 + quadrature[n] ** 2)
    return { samples, lines, envelope, clipped: clippedIn([stored, quadrature]) }
  }
  const detecting = job.compute.forEach(envelopeTask, lines, { rf: stored, envelope, samples, highPass }, job.signal)
  const clipped = clippedIn([stored])
  await detecting
  return { samples, lines, envelope, clipped }
}

export function infoOf({ signal, samples, lines, frames, spacingMm, warnings }: RecordingInfo): RecordingInfo {
  return { signal, samples, lines, frames, spacingMm, warnings }
}
