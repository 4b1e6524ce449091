import type { Task } from '../../compute/compute.ts'
import { FEWEST_INDEPENDENT, INPUTS, networkInputs, type Whitening } from '../network/inputs.ts'
import { FEWEST_SAMPLES, MOST_CLIPPED, MOST_ZEROS, type Frame } from '../signal/frame.ts'
import { addSample, featuresOf, isConstant, SUMS } from '../statistics/features.ts'
import { STRIP_SUMS, WINDOW_FLAGS } from './flags.ts'
import type { Windows } from './windows.ts'

/** Sums each line over each row of windows, as the difference of two running sums. Each sample is visited once. */
export const stripSumsTask: Task<Windows & { frame: Frame; strips: Float64Array }> = {
  name: 'speckle-strips',
  run: ({ frame: { samples, lines, envelope, clipped }, window, step, rows, strips }, start, end) => {
    for (let line = start; line < end; line++) {
      const running = new Float64Array(STRIP_SUMS)
      const record = (row: number, sign: number): void => {
        for (let n = 0, at = (row * lines + line) * STRIP_SUMS; n < STRIP_SUMS; n++) strips[at + n] += sign * running[n]
      }
      for (let sample = 0, opened = 0, closed = 0; closed < rows; sample++) {
        if (opened < rows && sample === opened * step.samples) record(opened++, -1)
        addSample(running, envelope[line * samples + sample])
        running[SUMS] += clipped[line * samples + sample]
        if (sample + 1 === closed * step.samples + window.samples) record(closed++, 1)
      }
    }
  },
}

interface WindowArgs extends Windows {
  readonly lines: number
  readonly strips: Float64Array
  readonly whitening: Whitening
  /** Comes in as the share of the samples that are independent, and goes out as their number. */
  readonly independent: Float32Array
  readonly inputs: Float32Array
  readonly flags: Uint8Array
}

/** Joins the strips of a row into its windows, and gives each its flags and its inputs to the network. */
export const windowInputsTask: Task<WindowArgs> = {
  name: 'speckle-windows',
  run: ({ window, step, rows, columns, lines, strips, whitening, independent, inputs, flags }, start, end) => {
    const size = window.samples * window.lines
    for (let row = start; row < end; row++) {
      const sums = new Float64Array(STRIP_SUMS)
      const add = (line: number, sign: number): void => {
        for (let n = 0, at = (row * lines + line) * STRIP_SUMS; n < STRIP_SUMS; n++) sums[n] += sign * strips[at + n]
      }
      for (let column = 0, left = 0, right = 0; column < columns; column++) {
        while (right < column * step.lines + window.lines) add(right++, 1)
        while (left < column * step.lines) add(left++, -1)
        const at = column * rows + row
        const count = sums[0]
        const features = featuresOf(sums)
        independent[at] *= count
        if (count < Math.max(FEWEST_SAMPLES, size / 2) || isConstant(features)) flags[at] = WINDOW_FLAGS.noData
        else if (independent[at] < FEWEST_INDEPENDENT) flags[at] = WINDOW_FLAGS.tooCorrelated
        if (flags[at]) inputs.fill(NaN, at * INPUTS, (at + 1) * INPUTS)
        else inputs.set(networkInputs(whitening, features, independent[at]), at * INPUTS)
        if (sums[SUMS] > MOST_CLIPPED * count) flags[at] |= WINDOW_FLAGS.clipped
        if (size - count > MOST_ZEROS * size) flags[at] |= WINDOW_FLAGS.zeroFill
      }
    }
  },
}
