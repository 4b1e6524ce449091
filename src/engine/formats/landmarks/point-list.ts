import type { Vec3 } from '../../../core/geometry/vec3.ts'

/** Landmarks in RAS millimetres. */
export interface PointList {
  readonly points: Vec3[]
  /** The partners, in a file of pairs. */
  readonly points2?: Vec3[]
  /** Empty where a point has none. */
  readonly labels: string[]
  /** Set when the file itself says that `points` are the MRI's and `points2` the ultrasound's. */
  readonly orderIsStated?: boolean
  readonly warnings?: string[]
}
