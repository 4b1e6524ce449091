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
}

/** Fills slices of the target on this thread, with zero outside the source. */
export function resampleSlices(
  { source, target, targetToSource, interpolation }: Resampling,
  start = 0,
  end = target.size[2],
): void {
  const mapRow = rowMapper(target, toVoxelsOf(source, targetToSource))
  const [nx, ny] = target.size
  for (let k = start; k < end; k++) {
    for (let j = 0; j < ny; j++) {
      const row = mapRow(j, k)
      if (interpolation === 'nearest') for (let at = 0; at < row.length; at++) row[at] = Math.round(row[at])
      sampleRow(source, row, target.voxels, nx * (j + ny * k))
    }
  }
}

function toVoxelsOf(grid: Grid, toRas: Transform): Transform {
  return chainTransforms(toRas, affineTransform(invertAffine(grid.voxelToRas)))
}

/** `sampleLinear` at interleaved voxel coordinates, several times faster away from the volume's edge. */
export function sampleRow(source: Volume, row: Float64Array, target: Float32Array, offset: number): void {
  const { voxels, size } = source
  const nx = size[0] | 0
  const nxy = (nx * size[1]) | 0
  const lastX = nx - 1
  const lastY = size[1] - 1
  const lastZ = size[2] - 1
  for (let n = 0; n < row.length; n += 3, offset++) {
    const x = row[n]
    const y = row[n + 1]
    const z = row[n + 2]
    if (!(x >= 0 && y >= 0 && z >= 0 && x < lastX && y < lastY && z < lastZ)) {
      const beyond = x < -1 || y < -1 || z < -1 || x > nx || y > lastY + 1 || z > lastZ + 1
      target[offset] = beyond ? 0 : sampleLinear(source, x, y, z)
      continue
    }
    const i = x | 0
    const j = y | 0
    const k = z | 0
    const fx = x - i
    const fy = y - j
    const at = (i + Math.imul(nx, j) + Math.imul(nxy, k)) | 0
    const up = (at + nxy) | 0
    const a = voxels[at] + (voxels[at + 1] - voxels[at]) * fx
    const b = voxels[at + nx] + (voxels[at + nx + 1] - voxels[at + nx]) * fx
    const c = voxels[up] + (voxels[up + 1] - voxels[up]) * fx
    const d = voxels[up + nx] + (voxels[up + nx + 1] - voxels[up + nx]) * fx
    const near = a + (b - a) * fy
    target[offset] = near + (c + (d - c) * fy - near) * (z - k)
  }
}
