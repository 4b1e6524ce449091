import { invertTransform, pointMapper, type Transform } from '../geometry/transform.ts'
import { subtract, type Vec3 } from '../geometry/vec3.ts'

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
