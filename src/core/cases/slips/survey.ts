import { applyToPoint } from '../../geometry/affine.ts'
import { voxelCount, voxelVolumeMm3 } from '../../geometry/grid.ts'
import type { Vec3 } from '../../geometry/vec3.ts'
import type { Volume } from '../../geometry/volume.ts'

const SAMPLES_A_SIDE = 20
/** A value that fills this share of the box is padding, and not tissue. */
const BACKGROUND_SHARE = 0.05

/** What a sparse lattice of voxels shows of an image. */
export interface Survey {
  readonly volume: Volume
  /** Whether a value is neither padding nor NaN. */
  readonly hasData: (value: number) => boolean
  /** The lattice points that have data, in RAS millimetres. */
  readonly points: readonly Vec3[]
  /** The share of the box that has data, and its size. */
  readonly filled: number
  readonly filledCm3: number
  readonly distinctValues: number
}

export function surveyOf(volume: Volume): Survey {
  const [xs, ys, zs] = volume.size.map((size) => {
    const count = Math.min(size, SAMPLES_A_SIDE)
    return Array.from({ length: count }, (_, n) => Math.floor(((n + 0.5) * size) / count))
  })
  const voxels = zs.flatMap((k) => ys.flatMap((j) => xs.map((i): Vec3 => [i, j, k])))
  const values = voxels.map(
    (voxel) => volume.voxels[voxel[0] + volume.size[0] * (voxel[1] + volume.size[1] * voxel[2])],
  )
  const counts = new Map<number, number>()
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1)
  const [mode, modeCount] = [...counts].reduce((most, next) => (next[1] > most[1] ? next : most))
  const background = modeCount >= BACKGROUND_SHARE * values.length ? mode : NaN
  const hasData = (value: number): boolean => value !== background && !Number.isNaN(value)
  const points = voxels.filter((_, n) => hasData(values[n])).map((voxel) => applyToPoint(volume.voxelToRas, voxel))
  const filled = points.length / values.length
  const filledCm3 = (filled * voxelCount(volume) * voxelVolumeMm3(volume)) / 1000
  return { volume, hasData, points, filled, filledCm3, distinctValues: counts.size }
}
