import type { Random } from '../numeric/random.ts'
import type { NumericTensor } from './network.ts'

export const PATCH_VOXELS = 33
export const PATCH_SPACING_MM = 0.5
const SIDE = PATCH_VOXELS
const VOXELS = SIDE ** 3
export const PAIR_LENGTH = 2 * VOXELS

/** As a data set stores it: the MRI's patch and then the ultrasound's, with zero for no data. */
export type PatchPair = Float32Array

export const imagesOf = (pair: PatchPair): [mri: Float32Array, us: Float32Array] => [
  pair.subarray(0, VOXELS),
  pair.subarray(VOXELS),
]

export function splitPairs(patches: Float32Array): PatchPair[] {
  return Array.from({ length: patches.length / PAIR_LENGTH }, (_, n) =>
    patches.subarray(PAIR_LENGTH * n, PAIR_LENGTH * (n + 1)),
  )
}

export interface Augmentation {
  /** The largest standard deviation of added noise, as a share of the patch's own. */
  readonly noise: number
  readonly flips: boolean
}

/** Over the voxels that have data, so that neither a scanner's gain nor the sweep's edge sets the scale. */
function meanAndScale(patch: Float32Array): [number, number] {
  let [count, sum, squares] = [0, 0, 0]
  for (let at = 0; at < VOXELS; at++) {
    const value = patch[at]
    if (value !== 0) count++
    sum += value
    squares += value * value
  }
  const mean = sum / Math.max(1, count)
  const deviation = Math.sqrt(squares / Math.max(1, count) - mean * mean)
  return [mean, deviation > 1e-4 * Math.abs(mean) ? 1 / deviation : 0]
}

function writeChannel(patch: Float32Array, target: Float32Array, flips: readonly boolean[], noise: Float32Array): void {
  const [mean, scale] = meanAndScale(patch)
  const [x, y, z] = flips.map((flip) => Int32Array.from({ length: SIDE }, (_, n) => (flip ? SIDE - 1 - n : n)))
  for (let k = 0, at = 0; k < SIDE; k++) {
    for (let j = 0; j < SIDE; j++) {
      const row = SIDE * (y[j] + SIDE * z[k])
      for (let i = 0; i < SIDE; i++, at++) {
        const value = patch[row + x[i]]
        target[2 * at] = value === 0 ? 0 : (value - mean) * scale + noise[at]
      }
    }
  }
}

/** The network's input, with each patch standardised on its own. */
export function patchBatch(pairs: readonly PatchPair[], augment?: Augmentation & { random: Random }): NumericTensor {
  const values = new Float32Array(PAIR_LENGTH * pairs.length)
  const noise = new Float32Array(VOXELS)
  // Each patch takes its noise from its own place in one draw, since drawing every voxel's would take longer than a step.
  const draws = augment && new Float32Array(2 * VOXELS).map(() => augment.random.normal())
  pairs.forEach((pair, n) => {
    const flips = [0, 1, 2].map(() => Boolean(augment?.flips && augment.random.index(2)))
    imagesOf(pair).forEach((patch, channel) => {
      if (draws) {
        const [start, strength] = [augment.random.index(VOXELS), augment.random.uniform(0, augment.noise)]
        for (let at = 0; at < VOXELS; at++) noise[at] = strength * draws[start + at]
      }
      writeChannel(patch, values.subarray(PAIR_LENGTH * n + channel), flips, noise)
    })
  })
  return asBatch(values)
}

export const asBatch = (values: Float32Array): NumericTensor => ({
  shape: [values.length / PAIR_LENGTH, SIDE, SIDE, SIDE, 2],
  values,
})
