import { sharedArray } from '../../compute/compute.ts'
import { checkpoint, type Job } from '../../job/job.ts'
import { INPUTS } from '../network/inputs.ts'
import type { SpeckleModel } from '../network/model.ts'
import { predict, type Predictions } from '../network/predict.ts'
import type { MapSettings } from '../settings.ts'
import { samplesPerObservation } from '../signal/correlation.ts'
import { cut, type Frame } from '../signal/frame.ts'
import { flatten } from '../signal/gain.ts'
import { onLattice } from '../signal/lattice.ts'
import { STRIP_SUMS, WINDOW_FLAGS } from './flags.ts'
import { stripSumsTask, windowInputsTask } from './map.task.ts'
import { placeWindows, type Windows } from './windows.ts'

export interface SpeckleMap extends Windows {
  /** NaN where a window has no estimate. */
  readonly predictions: Predictions
  readonly independent: Float32Array
  readonly flags: Uint8Array
  readonly warnings: string[]
}

/** The share of each window's samples that counts. It is measured once for each window's worth of the frame. */
function independentShares(frame: Frame, { window, step, rows, columns }: Windows): Float32Array {
  const spanAt = (middle: number, size: number, extent: number): [number, number] => {
    const start = Math.max(0, Math.min(extent - size, Math.round(middle - size / 2)))
    return [start, start + size]
  }
  const field = onLattice(
    frame,
    window,
    (sample, line) =>
      1 /
      samplesPerObservation(
        cut(frame, {
          samples: spanAt(sample, window.samples, frame.samples),
          lines: spanAt(line, window.lines, frame.lines),
        }),
      ),
  )
  const values = sharedArray(Float32Array, rows * columns)
  for (let column = 0; column < columns; column++) {
    const along = field.along(column * step.lines + window.lines / 2)
    for (let row = 0; row < rows; row++) values[column * rows + row] = along(row * step.samples + window.samples / 2)
  }
  return values
}

const FLAG_WORDS: Record<keyof typeof WINDOW_FLAGS, string> = {
  clipped: 'hold clipped samples, which bias their estimates',
  zeroFill: 'hold zero fill or missing samples, which were left out',
  noData: 'hold too little speckle for an estimate',
  tooCorrelated:
    'have too few independent samples for an estimate: they are too small, or an edge or reflector dominates them',
}

function warningsOf(flags: Uint8Array): string[] {
  return (Object.keys(FLAG_WORDS) as (keyof typeof FLAG_WORDS)[]).flatMap((name) => {
    const count = flags.reduce((sum, flag) => sum + Math.sign(flag & WINDOW_FLAGS[name]), 0)
    return count > 0 ? [`${count} of ${flags.length} windows ${FLAG_WORDS[name]}.`] : []
  })
}

export async function mapFrame(
  stored: Frame,
  settings: MapSettings,
  model: SpeckleModel,
  job: Job,
): Promise<SpeckleMap> {
  checkpoint(job, 'Mapping', 0)
  const windows = placeWindows(stored, settings)
  const { rows, columns } = windows
  const frame = flatten(stored, windows.window)
  const { lines } = frame
  const strips = sharedArray(Float64Array, rows * lines * STRIP_SUMS)
  const [, independent] = await Promise.all([
    job.compute.forEach(stripSumsTask, lines, { ...windows, frame, strips }, job.signal),
    // Here, while the workers sum.
    Promise.resolve().then(() => independentShares(frame, windows)),
  ])
  const [inputs, flags] = [sharedArray(Float32Array, rows * columns * INPUTS), sharedArray(Uint8Array, rows * columns)]
  const { whitening } = model.card
  await job.compute.forEach(
    windowInputsTask,
    rows,
    { ...windows, lines, strips, whitening, independent, inputs, flags },
    job.signal,
  )
  checkpoint(job, 'Mapping', 0.4)
  const predictions = await predict(model, inputs, job, settings.weightSamples)
  return { ...windows, predictions, independent, flags, warnings: warningsOf(flags) }
}
