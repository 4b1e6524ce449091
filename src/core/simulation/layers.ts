import { sharedArray } from '../compute/compute.ts'
import { voxelCount, type Grid } from '../geometry/grid.ts'

/** Several fields on one grid, interleaved so that one interpolation reads them all. */
export interface Layers extends Grid {
  readonly count: number
  readonly values: Float32Array
}

export function emptyLayers({ size, voxelToRas }: Grid, count: number): Layers {
  return { size, voxelToRas, count, values: sharedArray(Float32Array, count * voxelCount({ size, voxelToRas })) }
}

/** Interpolates every layer at voxel coordinates into `out`. The outer voxels extend for ever. */
export function sampleLayers(
  { size, count, values }: Layers,
  x: number,
  y: number,
  z: number,
  out: Float64Array,
): void {
  const cx = Math.min(Math.max(x, 0), size[0] - 1.001)
  const cy = Math.min(Math.max(y, 0), size[1] - 1.001)
  const cz = Math.min(Math.max(z, 0), size[2] - 1.001)
  const fx = cx - (cx | 0)
  const fy = cy - (cy | 0)
  const fz = cz - (cz | 0)
  const gx = 1 - fx
  const dy = count * size[0]
  const dz = dy * size[1]
  const first = count * (cx | 0) + dy * (cy | 0) + dz * (cz | 0)
  for (let layer = 0; layer < count; layer++) {
    const a = first + layer
    const b = a + dz
    const near =
      (values[a] * gx + values[a + count] * fx) * (1 - fy) + (values[a + dy] * gx + values[a + dy + count] * fx) * fy
    const far =
      (values[b] * gx + values[b + count] * fx) * (1 - fy) + (values[b + dy] * gx + values[b + dy + count] * fx) * fy
    out[layer] = near + (far - near) * fz
  }
}

/** Visits slices `start` to `end` of a grid with each voxel's index and its position through `voxelToRas`. */
export function forEachVoxel(
  { size, voxelToRas: m }: Grid,
  start: number,
  end: number,
  visit: (index: number, x: number, y: number, z: number) => void,
): void {
  const [nx, ny] = size
  for (let k = start; k < end; k++) {
    for (let j = 0; j < ny; j++) {
      const x = m[1] * j + m[2] * k + m[3]
      const y = m[5] * j + m[6] * k + m[7]
      const z = m[9] * j + m[10] * k + m[11]
      const row = nx * (j + ny * k)
      for (let i = 0; i < nx; i++) visit(row + i, x + m[0] * i, y + m[4] * i, z + m[8] * i)
    }
  }
}
