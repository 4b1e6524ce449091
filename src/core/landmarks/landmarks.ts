import { invertTransform, pointMapper, type Transform } from '../geometry/transform.ts'
import { length, subtract, type Vec3 } from '../geometry/vec3.ts'

/** One anatomical point, in RAS millimetres of each image's own file. */
export interface LandmarkPair {
  readonly label: string
  readonly mri: Vec3
  readonly us: Vec3
}

/** From each ultrasound point to where its partner lies in the MRI as registered by `usToMri`. */
export function measuredErrorVectors(pairs: readonly LandmarkPair[], usToMri: Transform): Vec3[] {
  const mriToUs = pointMapper(invertTransform(usToMri))
  return pairs.map(({ mri, us }) => subtract(mriToUs(mri), us))
}

/** Null when there are no pairs. */
export function meanMeasuredErrorMm(pairs: readonly LandmarkPair[], usToMri: Transform): number | null {
  const total = measuredErrorVectors(pairs, usToMri).reduce((sum, vector) => sum + length(vector), 0)
  return pairs.length > 0 ? total / pairs.length : null
}
