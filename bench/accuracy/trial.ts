import type { Vec3 } from '../../src/core/geometry/vec3.ts'
import type { Transform } from '../../src/core/geometry/transform.ts'
import type { LandmarkPair } from '../../src/core/landmarks/landmarks.ts'
import type { Images } from '../../src/core/matching/estimate-by-matching.ts'

/** One run of the estimator, with what is known of the truth. */
export interface Trial extends Images {
  /** The row of the table that it counts in. */
  readonly condition: string
  readonly patient: string
  /** Empty when the images don't belong together. */
  readonly landmarks: readonly LandmarkPair[]
  /** Known for simulated patients only. */
  readonly trueUsToMri?: Transform
  /** In the ultrasound's frame. */
  readonly bump?: { readonly centre: Vec3; readonly sizeMm: number }
  readonly cavity?: { readonly centre: Vec3; readonly radiusMm: number } | null
}

export interface TrialOptions {
  readonly seed: number
  /** Multiplies the number of random trials. */
  readonly effort: number
  /** Whether to simulate from the brains that settings were chosen on, or from the others. */
  readonly brains: 'tuning' | 'held-out'
}

export const repeats = (count: number, { effort }: TrialOptions): number[] => [
  ...Array(Math.ceil(count * effort)).keys(),
]
