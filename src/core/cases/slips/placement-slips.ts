import { determinant, RAS_TO_LPS } from '../../geometry/affine.ts'
import { gridCentre, nearestIndex } from '../../geometry/grid.ts'
import {
  affineTransform,
  chainTransforms,
  IDENTITY_TRANSFORM,
  invertTransform,
  pointMapper,
  type Transform,
} from '../../geometry/transform.ts'
import { centroid, distance } from '../../geometry/vec3.ts'
import type { LoadedCase } from '../loaded-case.ts'
import type { Survey } from './survey.ts'

const PROBES = 300
const LITTLE_OVERLAP = 0.25
const GOOD_OVERLAP = 0.6
const FLIP = affineTransform(RAS_TO_LPS)

/** Warns when the sweep misses the MRI, and tries the usual mistakes to find the one that would explain it. */
export function slipsOfPlacement(
  { files, usToMri }: Pick<LoadedCase, 'files' | 'usToMri'>,
  mri: Survey,
  us: Survey,
): string[] {
  const warnings = []
  if (usToMri.kind === 'affine' && determinant(usToMri.matrix) < 0)
    warnings.push(
      'The transform is a mirror image, which no registration of one patient is. Check how it was exported.',
    )
  const probes = us.points.filter((_, n) => n % Math.ceil(us.points.length / PROBES) === 0)
  if (probes.length === 0) return warnings
  const overlapUnder = (transform: Transform): number =>
    probes
      .map(pointMapper(transform))
      .filter((point) => mri.hasData(mri.volume.voxels[nearestIndex(mri.volume, point) ?? -1] ?? NaN)).length /
    probes.length
  const overlap = overlapUnder(usToMri)
  if (overlap >= LITTLE_OVERLAP) return warnings

  const headerFlip: [Transform, string] = [
    chainTransforms(FLIP, usToMri),
    'They would if RAS and LPS were confused when one of them was exported. Check its header.',
  ]
  const ofTransform: [Transform, string][] = [
    [invertTransform(usToMri), 'They would with the transform in the other direction: see --transform-direction.'],
    [chainTransforms(FLIP, usToMri, FLIP), 'They would if the transform were in LPS and not RAS, or the reverse.'],
    [IDENTITY_TRANSFORM, 'They do without the transform, which may already be applied in a header.'],
  ]
  const explanation = [...(files.transform ? ofTransform : []), headerFlip].find(
    ([mended]) => overlapUnder(mended) > GOOD_OVERLAP,
  )
  const otherwise = files.transform
    ? 'The transform may belong to other images.'
    : 'They are probably in different frames, or of different patients. Give their registration with --transform.'
  const apartMm = distance(pointMapper(usToMri)(centroid(probes)), gridCentre(mri.volume))
  const finding =
    overlap === 0
      ? `The MRI and the ultrasound do not overlap: their centres are ${Math.round(apartMm)} mm apart.`
      : `The MRI and the ultrasound hardly overlap: only ${Math.ceil(100 * overlap)}% of the sweep lies in the MRI.`
  return [...warnings, `${finding} ${explanation?.[1] ?? otherwise}`]
}
