import { chain, invertAffine, radians, rotation, translation, applyToVector, type Affine } from '../geometry/affine.ts'
import { fitRigid } from '../geometry/rigid-fit.ts'
import { affineTransform, chainTransforms, pointMapper, type Transform } from '../geometry/transform.ts'
import { perAxis, type Vec3 } from '../geometry/vec3.ts'
import { InputError } from '../job/input-error.ts'
import { fitLandmarks, type LandmarkModel } from '../landmarks/fit-landmarks.ts'
import type { LandmarkPair } from '../landmarks/landmarks.ts'

/** A move of the MRI along, and about, the patient's right, anterior and superior axes. */
export interface Nudge {
  readonly shiftMm: Vec3
  readonly turnDegrees: Vec3
  /** In the ultrasound's frame. */
  readonly pivot: Vec3
}

/** The rigid motion nearest to a transform over some points. */
export function rigidPart(transform: Transform, points: readonly Vec3[]): Affine {
  return fitRigid(points, points.map(pointMapper(transform)))
}

export function nudged(usToMri: Transform, { shiftMm, turnDegrees, pivot }: Nudge, usToPatient: Affine): Transform {
  const inUs = (vector: Vec3): Vec3 => applyToVector(invertAffine(usToPatient), vector)
  const turn = perAxis((axis) => radians(turnDegrees[axis]))
  const move = chain(rotation(inUs(turn), pivot), translation(inUs(shiftMm)))
  return chainTransforms(affineTransform(invertAffine(move)), usToMri)
}

/** The `usToMri` that the pairs give. Throws an `InputError` when they give none that tissue could follow. */
export function landmarkCorrection(pairs: readonly LandmarkPair[], model: LandmarkModel): Transform {
  const { usToMri, smallestJacobian } = fitLandmarks(pairs, model)
  if (smallestJacobian <= 0)
    throw new InputError(
      'This fit would fold or mirror tissue. Look for a mismatched pair of landmarks, or use a rigid fit.',
    )
  return usToMri
}
