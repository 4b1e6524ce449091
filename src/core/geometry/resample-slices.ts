import { invertAffine } from './affine.ts'
import type { Grid } from './grid.ts'
import { rowMapper } from './row-mapper.ts'
import { affineTransform, chainTransforms, type Transform } from './transform.ts'
import { sampleLinear, type Volume } from './volume.ts'

export type Interpolation = 'linear' | 'nearest'

export interface Resampling {
  readonly source: Volume
  readonly target: Volume<Float32Array>
  /** From the target's RAS to the source's. */
  readonly targetToSource: Transform
  readonly interpolation: Interpolation
  /** The value beyond the source; zero by default. */
  readonly outside?: number
}

/** Fills slices of the target on this thread. */
export function resampleSlices(
  { source, target, targetToSource, interpolation, outside = 0 }: Resampling,
  start = 0,
  end = target.size[2],
): void {
  const mapRow = rowMapper(target, toVoxelsOf(source, targetToSource))
  const [nx, ny] = target.size
  for (let k = start; k < end; k++) {
    for (let j = 0; j < ny; j++) {
      const row = mapRow(j, k)
      if (interpolation === 'nearest') for (let at = 0; at < row.length; at++) row[at] = Math.round(row[at])
      sampleRow(source, row, target.voxels, nx * (j + ny * k), outside)
    }
  }
}

function toVoxelsOf(grid: Grid, toRas: Transform): Transform {
  return chainTransforms(toRas, affineTransform(invertAffine(grid.voxelToRas)))
}

function sampleRow(source: Volume, row: Float64Array, target: Float32Array, offset: number, outside: number): void {
  for (let at = 0; at < row.length; at += 3)
    target[offset++] = sampleLinear(source, row[at], row[at + 1], row[at + 2], outside)
}
