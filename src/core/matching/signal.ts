import { quantileSorted } from 'simple-statistics'
import { Evidence } from '../assessment/assessment.ts'
import { smoothLattice } from '../geometry/smooth.ts'
import type { Image } from './images.ts'

/** Shadow is darker than this share of the sweep's median brightness, over a few millimetres. */
const SHADOW_BRIGHTNESS = 0.2
const SHADOW_SIGMA_MM = 1.5

/** Sorts the voxels of an ultrasound on its 1 mm grid into those with echoes, those without, and those outside the sweep. */
export function findSignal(image: Image): Uint8Array {
  const { size, voxels } = image
  const signal = new Uint8Array(voxels.length).fill(Evidence.noSignal)
  markOutside(image, signal)
  const sample = voxels.filter((value, index) => index % 7 === 0 && !Number.isNaN(value)).sort() as unknown as number[]
  if (sample.length === 0) return signal
  // Black is wherever the scale starts, so that an offset or a rescaled copy gives the same shadows.
  const black = quantileSorted(sample, 0.0005)
  const threshold = black + SHADOW_BRIGHTNESS * (quantileSorted(sample, 0.5) - black)
  const excess = new Float32Array(voxels.length)
  for (let at = 0; at < voxels.length; at++) excess[at] = voxels[at] - threshold || 0
  smoothLattice(excess, size, SHADOW_SIGMA_MM)
  for (let at = 0; at < voxels.length; at++)
    if (excess[at] > 0 && !Number.isNaN(voxels[at])) signal[at] = Evidence.supported
  return signal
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
