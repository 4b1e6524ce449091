import { add, distance, length, scale, type Vec3 } from '../geometry/vec3.ts'

/** A Gaussian bulge of displacement, in voxels of the sweep's grid. */
export interface Bulge {
  readonly centre: Vec3
  readonly sigmaMm: number
  readonly vector: Vec3
}

export interface ScoredBulge {
  readonly bulge: Bulge
  /** The gain in score, in standard deviations of chance. */
  readonly merit: number
}

/** A Gaussian's steepest slope is 0.61 times its height over its sigma, so this keeps the tissue from folding. */
export const STEEPEST = 1.35
/** At the sweep's rim no matched tissue anchors a bulge, and chance finds them readily. */
export const LEAST_FILL = 0.75

/** The merit that a bulge gives up for being of a kind that chance favours: high, narrow or partly outside the sweep. */
export function costOf({ vector, sigmaMm }: Omit<Bulge, 'centre'>, fill: number): number {
  return 1.7 * (length(vector) / 8) ** 2 + 5 * Math.max(0, Math.log(9 / sigmaMm)) + 12 * Math.max(0, 1 - fill)
}

/** The sum of the bulges' displacements at a point. */
export function bulgingAt(bulges: readonly Bulge[], point: Vec3): Vec3 {
  return bulges.reduce<Vec3>(
    (sum, { centre, sigmaMm, vector }) =>
      add(sum, scale(vector, Math.exp(-((distance(point, centre) / sigmaMm) ** 2) / 2))),
    [0, 0, 0],
  )
}
