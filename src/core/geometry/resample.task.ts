import type { Task } from '../compute/compute.ts'
import { resampleSlices, type Resampling } from './resample-slices.ts'
import type { Volume } from './volume.ts'

export const resampleTask: Task<Resampling> = { name: 'resample', run: resampleSlices }

/** Makes each voxel of a coarser grid over the same box the mean of the source within it. Items are slices. */
export const shrinkTask: Task<{ source: Volume; target: Volume<Float32Array> }> = {
  name: 'shrink',
  run: ({ source, target }, start, end) => {
    const [sx, sy, sz] = source.size
    const [nx, ny, nz] = target.size
    const plane = new Float32Array(sx * sy)
    const line = new Float32Array(sx)
    for (let k = start; k < end; k++) {
      averageSpan(plane, source.voxels, k, sz / nz)
      for (let j = 0; j < ny; j++) {
        averageSpan(line, plane, j, sy / ny)
        for (let i = 0, at = nx * (j + ny * k); i < nx; i++) target.voxels[at + i] = meanOfSpan(line, i, sx / nx)
      }
    }
  },
}

const overlap = (cell: number, low: number, high: number): number => Math.min(cell + 1, high) - Math.max(cell, low)

/** The mean of the source's blocks, each as long as `mean`, from `index * width` to `(index + 1) * width`. */
function averageSpan(mean: Float32Array, source: Volume['voxels'], index: number, width: number): void {
  const low = index * width
  const high = Math.min(low + width, source.length / mean.length)
  mean.fill(0)
  for (let block = Math.floor(low); block < high; block++) {
    const weight = overlap(block, low, high) / width
    for (let n = 0, at = block * mean.length; n < mean.length; n++) mean[n] += weight * source[at + n]
  }
}

function meanOfSpan(line: Float32Array, index: number, width: number): number {
  const low = index * width
  const high = Math.min(low + width, line.length)
  let sum = 0
  for (let cell = Math.floor(low); cell < high; cell++) sum += overlap(cell, low, high) * line[cell]
  return sum / width
}
