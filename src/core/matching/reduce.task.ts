import type { Task } from '../compute/compute.ts'
import type { Vec3 } from '../geometry/vec3.ts'
import type { Volume, Voxels } from '../geometry/volume.ts'

/** Target voxel i covers the source's from `first + i * width` to `first + (i + 1) * width`, counted from its face. */
export interface Reduction {
  readonly source: Volume
  readonly target: Volume<Float32Array>
  readonly first: Vec3
  readonly width: Vec3
  readonly background: number
}

/** Averages the source's data into each target voxel, or gives NaN where most of it is missing. Items are slices. */
export const reduceTask: Task<Reduction> = {
  name: 'reduce',
  run: ({ source, target, first, width, background }, start, end) => {
    const [sx, sy] = source.size
    const [nx, ny] = target.size
    const span = (axis: number, index: number): [number, number] => [
      first[axis] + index * width[axis],
      Math.min(source.size[axis], first[axis] + (index + 1) * width[axis]),
    ]
    if (width.every((voxels) => voxels === 1)) {
      for (let row = start * ny; row < end * ny; row++) {
        const from = first[0] + sx * (first[1] + (row % ny) + sy * (first[2] + Math.floor(row / ny)))
        copyRow(target.voxels, nx * row, nx, source.voxels, from, background)
      }
      return
    }
    const left = Math.floor(first[0])
    const sums = new Float64Array(Math.ceil(span(0, nx - 1)[1]) - left)
    const weights = new Float64Array(sums.length)
    for (let k = start; k < end; k++) {
      const [near, far] = span(2, k)
      for (let j = 0; j < ny; j++) {
        const [top, bottom] = span(1, j)
        sums.fill(0)
        weights.fill(0)
        for (let z = Math.floor(near); z < far; z++) {
          for (let y = Math.floor(top); y < bottom; y++) {
            const weight = (overlap(z, near, far) * overlap(y, top, bottom)) / (width[1] * width[2])
            addRow(sums, weights, source.voxels, left + sx * (y + sy * z), weight, background)
          }
        }
        averageRow(target.voxels, nx * (j + ny * k), nx, sums, weights, first[0] - left, width[0])
      }
    }
  },
}

const overlap = (voxel: number, low: number, high: number): number => Math.min(voxel + 1, high) - Math.max(voxel, low)

function copyRow(
  target: Float32Array,
  to: number,
  count: number,
  voxels: Voxels,
  from: number,
  background: number,
): void {
  for (let x = 0; x < count; x++) target[to + x] = voxels[from + x] === background ? NaN : voxels[from + x]
}

function addRow(
  sums: Float64Array,
  weights: Float64Array,
  voxels: Voxels,
  offset: number,
  weight: number,
  background: number,
): void {
  for (let x = 0; x < sums.length; x++) {
    const value = voxels[offset + x]
    if (value === background || Number.isNaN(value)) continue
    sums[x] += weight * value
    weights[x] += weight
  }
}

function averageRow(
  target: Float32Array,
  offset: number,
  count: number,
  sums: Float64Array,
  weights: Float64Array,
  first: number,
  width: number,
): void {
  for (let i = 0; i < count; i++) {
    const low = first + i * width
    const high = Math.min(sums.length, low + width)
    let sum = 0
    let weight = 0
    for (let x = Math.floor(low); x < high; x++) {
      const share = overlap(x, low, high)
      sum += share * sums[x]
      weight += share * weights[x]
    }
    target[offset + i] = weight > 0.501 * width ? sum / weight : NaN
  }
}
