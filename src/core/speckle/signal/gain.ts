import { sharedArray } from '../../compute/compute.ts'
import type { Extent } from '../settings.ts'
import type { Frame } from './frame.ts'
import { onLattice } from './lattice.ts'

const CELLS_PER_REACH = 6
const PRODUCT_LIMIT = 1e200
export const DECIBELS_PER_NEPER = 20 / Math.LN10

/** For each cell: its count, and the sums of its samples' depths, lines and log amplitudes. */
function cellSums({ samples, lines, envelope }: Frame, cell: Extent, rows: number): Float64Array {
  const sums = new Float64Array(4 * rows * Math.ceil(lines / cell.lines))
  for (let line = 0; line < lines; line++) {
    const column = rows * Math.floor(line / cell.lines)
    for (let row = 0; row < rows; row++) {
      let [count, depths, product] = [0, 0, 1]
      const at = 4 * (column + row)
      for (let sample = row * cell.samples, end = Math.min(samples, sample + cell.samples); sample < end; sample++) {
        const amplitude = envelope[line * samples + sample]
        if (!(amplitude > 0)) continue
        count++
        depths += sample
        // A logarithm is taken only when the product nears the ends of its range.
        product *= amplitude
        if (product < PRODUCT_LIMIT && product > 1 / PRODUCT_LIMIT) continue
        sums[at + 3] += Math.log(product)
        product = 1
      }
      sums[at] += count
      sums[at + 1] += depths
      sums[at + 2] += count * line
      sums[at + 3] += Math.log(product)
    }
  }
  return sums
}

/** The height, at a point, of the least-squares plane through the log amplitudes within reach of it. */
function localPlanes(frame: Frame, reach: Extent): (sample: number, line: number) => number {
  const cell = { samples: Math.ceil(reach.samples / CELLS_PER_REACH), lines: Math.ceil(reach.lines / CELLS_PER_REACH) }
  const [rows, columns] = [Math.ceil(frame.samples / cell.samples), Math.ceil(frame.lines / cell.lines)]
  const sums = cellSums(frame, cell, rows)
  const around = (at: number, count: number): [number, number] => [
    Math.max(0, Math.round(at) - CELLS_PER_REACH),
    Math.min(count, Math.round(at) + CELLS_PER_REACH),
  ]
  return (sample, line) => {
    const [[top, bottom], [left, right]] = [around(sample / cell.samples, rows), around(line / cell.lines, columns)]
    let [n, x, y, z, xx, xy, yy, xz, yz] = [0, 0, 0, 0, 0, 0, 0, 0, 0]
    for (let column = left; column < right; column++) {
      for (let at = 4 * (column * rows + top); at < 4 * (column * rows + bottom); at += 4) {
        const count = sums[at]
        if (count === 0) continue
        const down = (sums[at + 1] / count - sample) / cell.samples
        const across = (sums[at + 2] / count - line) / cell.lines
        n += count
        x += count * down
        y += count * across
        z += sums[at + 3]
        xx += count * down * down
        xy += count * down * across
        yy += count * across * across
        xz += down * sums[at + 3]
        yz += across * sums[at + 3]
      }
    }
    if (n === 0) return 0
    // The small ridge leaves the plane level along an axis with no extent.
    const [a, b, c] = [xx - (x * x) / n + 0.02 * n, xy - (x * y) / n, yy - (y * y) / n + 0.02 * n]
    const [p, q] = [xz - (x * z) / n, yz - (y * z) / n]
    return (z - (x * (c * p - b * q) + y * (a * q - b * p)) / (a * c - b * b)) / n
  }
}

/**
 * Divides out what changes more slowly than `reach`: time gain, attenuation and focus. Left in, it would read as
 * clustering. The frame that comes back is in shared memory.
 */
export function flatten(frame: Frame, reach: Extent): Frame {
  const { samples, lines } = frame
  const spacing = { samples: Math.ceil(reach.samples / 2), lines: Math.ceil(reach.lines / 2) }
  const { rowStep, along } = onLattice(frame, spacing, localPlanes(frame, reach))
  const envelope = sharedArray(Float32Array, frame.envelope.length)
  for (let line = 0; line < lines; line++) {
    const logGain = along(line)
    // Between two nodes the factors are a geometric series, which spares an exponential for each sample.
    for (let node = 1, sample = 0; sample < samples; node++) {
      const end = Math.min(samples, Math.ceil(node * rowStep))
      const ratio = Math.exp(logGain(sample) - logGain(Math.min(sample + 1, end - 1)))
      for (let factor = Math.exp(-logGain(sample)); sample < end; sample++, factor *= ratio)
        envelope[line * samples + sample] = frame.envelope[line * samples + sample] * factor
    }
  }
  return { ...frame, envelope }
}
