import { quantileSorted } from 'simple-statistics'
import { Evidence } from '../assessment/assessment.ts'
import { smoothLattice } from '../geometry/smooth.ts'
import { perAxis } from '../geometry/vec3.ts'
import type { Image } from './images.ts'

/** Shadow is darker than this share of the sweep's median brightness, over a few millimetres. */
const SHADOW_BRIGHTNESS = 0.25
const SHADOW_SIGMA_MM = 1.4
/** A large dark region is grown by about this much: its bright wall, as of a cavity, is in no MRI either. */
const WALL_MM = 2.8
/** What a Gaussian leaves of a half-space at one sigma from it. */
const ONE_SIGMA_OUT = 0.16
const BIN_MM = 2
const SAMPLE_EVERY = 7

/** Sorts the voxels of an ultrasound on its 1 mm grid into those with echoes, those without, and those outside the sweep. */
export function findSignal(image: Image): Uint8Array {
  const { size, voxels } = image
  const signal = new Uint8Array(voxels.length).fill(Evidence.noSignal)
  markOutside(image, signal)
  const threshold = shadowThreshold(voxels)
  const bins = perAxis((axis) => size[axis] / BIN_MM)
  const binOfRow = (row: number): number =>
    bins[0] * (Math.floor((row % size[1]) / BIN_MM) + bins[1] * Math.floor(row / size[1] / BIN_MM))
  const excess = new Float32Array(voxels.length / BIN_MM ** 3)
  const filled = new Uint8Array(excess.length)
  for (let row = 0, at = 0; at < voxels.length; row++) {
    const first = binOfRow(row)
    for (let i = 0; i < size[0]; i++, at++) {
      if (Number.isNaN(voxels[at])) continue
      excess[first + ((i / BIN_MM) | 0)] += voxels[at] - threshold
      filled[first + ((i / BIN_MM) | 0)]++
    }
  }
  smoothLattice(excess, bins, SHADOW_SIGMA_MM / BIN_MM)
  const darkness = excess.map((value, bin) => Number(value < 0 && filled[bin] > BIN_MM ** 3 / 2))
  smoothLattice(darkness, bins, WALL_MM / BIN_MM)
  const lit = excess.map((value, bin) => Number(value > 0 && darkness[bin] < ONE_SIGMA_OUT))
  for (let row = 0, at = 0; at < voxels.length; row++) {
    const first = binOfRow(row)
    for (let i = 0; i < size[0]; i++, at++)
      if (!Number.isNaN(voxels[at]) && lit[first + ((i / BIN_MM) | 0)]) signal[at] = Evidence.supported
  }
  return signal
}

function shadowThreshold(voxels: Float32Array): number {
  const sample: number[] = []
  for (let at = 0; at < voxels.length; at += SAMPLE_EVERY) if (!Number.isNaN(voxels[at])) sample.push(voxels[at])
  if (sample.length === 0) return Infinity
  sample.sort((a, b) => a - b)
  // Black is wherever the scale starts, so that an offset or a rescaled copy gives the same shadows.
  const black = quantileSorted(sample, 0.0005)
  return black + SHADOW_BRIGHTNESS * (quantileSorted(sample, 0.5) - black)
}

/** Floods the empty voxels from a corner of the box. Those that the sweep encloses stay part of it. */
function markOutside({ size, voxels }: Image, signal: Uint8Array): void {
  const steps = Int32Array.of(1, -1, size[0], -size[0], size[0] * size[1], -size[0] * size[1])
  const pending = new Int32Array(voxels.length)
  signal[0] = Evidence.outsideSweep
  for (let count = 1; count > 0;) {
    const at = pending[--count]
    for (let side = 0; side < 6; side++) {
      const next = at + steps[side]
      if (next < 0 || next >= voxels.length || signal[next] === Evidence.outsideSweep || !Number.isNaN(voxels[next]))
        continue
      signal[next] = Evidence.outsideSweep
      pending[count++] = next
    }
  }
}
