import type { Volume } from '../geometry/volume.ts'

const SAMPLES_PER_EDGE = 24
const LEAST_SHARE = 0.25

/** The value that stands for no data: the one that fills much of the box's faces, or else zero. */
export function backgroundOf({ size, voxels }: Volume): number {
  const strides = [1, size[0], size[0] * size[1]]
  const counts = new Map<number, number>()
  const along = (axis: number, sample: number): number =>
    strides[axis % 3] * Math.round(((size[axis % 3] - 1) * sample) / (SAMPLES_PER_EDGE - 1))
  for (let face = 0; face < 6; face++) {
    for (let a = 0; a < SAMPLES_PER_EDGE; a++) {
      for (let b = 0; b < SAMPLES_PER_EDGE; b++) {
        const value = voxels[along(face, face < 3 ? 0 : SAMPLES_PER_EDGE - 1) + along(face + 1, a) + along(face + 2, b)]
        counts.set(value, (counts.get(value) ?? 0) + 1)
      }
    }
  }
  const [value, count] = [...counts].reduce((most, entry) => (entry[1] > most[1] ? entry : most))
  return count >= LEAST_SHARE * 6 * SAMPLES_PER_EDGE ** 2 && Number.isFinite(value) ? value : 0
}
