import type { Volume } from '../geometry/volume.ts'

/** Values from `level - window / 2` to `level + window / 2` run from black to white. */
export interface WindowLevel {
  readonly window: number
  readonly level: number
}

const SAMPLES = 10_000
/** Multiples of the golden ratio spread evenly, where a fixed stride could keep landing on one column. */
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2

/** Spans the 1st to the 99.5th percentile of the voxels that hold data; zero means none. */
export function defaultWindowLevel({ voxels }: Volume): WindowLevel {
  const sampled: number[] = []
  for (let n = 0; n < SAMPLES; n++) {
    const value = voxels[Math.floor(((n * GOLDEN_RATIO) % 1) * voxels.length)]
    if (value !== 0 && Number.isFinite(value)) sampled.push(value)
  }
  if (sampled.length === 0) return { window: 1, level: 0.5 }
  const sorted = Float32Array.from(sampled).sort()
  const [low, high] = [0.01, 0.995].map((share) => sorted[Math.floor(share * sorted.length)])
  // An image of one value, such as a mask, is shown against zero.
  return high > low ? { window: high - low, level: (high + low) / 2 } : { window: Math.abs(high), level: high / 2 }
}

/** From 0 (black) to 1 (white). */
export function brightness(value: number, { window, level }: WindowLevel): number {
  return Math.min(1, Math.max(0, (value - level) / window + 0.5)) || 0
}
