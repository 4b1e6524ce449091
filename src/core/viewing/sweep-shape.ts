import { gridCorners, rasOfIndex, voxelCount } from '../geometry/grid.ts'
import { centroid, distance, dot, subtract, type Vec3 } from '../geometry/vec3.ts'
import type { Volume } from '../geometry/volume.ts'
import { seededRandom } from '../numeric/random.ts'

/** Where a sweep lies, for aiming the views at it. */
export interface SweepShape {
  /** A thin sample of the voxels that hold data. */
  readonly points: readonly Vec3[]
  readonly centre: Vec3
  readonly radiusMm: number
}

const SAMPLES = 12_000
const PROBE_SAMPLES = 3000
const DIRECTIONS = 600
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5))

export function sweepShape(us: Volume): SweepShape {
  const random = seededRandom('sweep shape')
  const filled = Array.from({ length: SAMPLES }, () => random.index(voxelCount(us)))
    .filter((index) => us.voxels[index] > 0)
    .map((index) => rasOfIndex(us, index))
  const points = filled.length > 100 ? filled : gridCorners(us)
  const centre = centroid(points)
  return { points, centre, radiusMm: Math.max(...points.map((point) => distance(point, centre))) }
}

function evenDirection(index: number): Vec3 {
  const z = 1 - (2 * index + 1) / DIRECTIONS
  const across = Math.sqrt(1 - z * z)
  return [across * Math.cos(index * GOLDEN_ANGLE), across * Math.sin(index * GOLDEN_ANGLE), z]
}

/** Files don't record where the probe was, but a sweep fans out from it: this is the direction in which it narrows most. */
export function towardsProbe({ points, centre }: SweepShape): Vec3 {
  const offsets = points.slice(0, PROBE_SAMPLES).map((point) => subtract(point, centre))
  const narrowing = ([x, y, z]: Vec3): number => {
    let sum = 0
    for (let n = 0; n < offsets.length; n++) {
      const offset = offsets[n]
      const along = offset[0] * x + offset[1] * y + offset[2] * z
      sum -= along * (dot(offset, offset) - along * along)
    }
    return sum
  }
  return Array.from({ length: DIRECTIONS }, (_, index) => evenDirection(index))
    .map((direction) => ({ direction, score: narrowing(direction) }))
    .reduce((best, other) => (other.score > best.score ? other : best)).direction
}
