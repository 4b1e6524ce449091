import { applyToPoint, RAS_TO_LPS } from '../../geometry/affine.ts'
import { nearestIndex } from '../../geometry/grid.ts'
import { add, distance, type Vec3 } from '../../geometry/vec3.ts'
import type { LandmarkPair } from '../../landmarks/landmarks.ts'
import type { Survey } from './survey.ts'

/** A landmark in a cyst or a ventricle may sit on a voxel with no echo, so its surroundings count too. */
const NEARBY_MM: Vec3[] = [-1, 0, 1].flatMap((x) => [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((z): Vec3 => [x, y, z])))
const MOST_CHECKED = 500
const NEARLY_ALL = 0.9
const LABELS_SHOWN = 5

const isInside = ({ volume, hasData }: Survey, point: Vec3): boolean =>
  NEARBY_MM.some((offset) => hasData(volume.voxels[nearestIndex(volume, add(point, offset)) ?? -1] ?? NaN))

const flipped = (point: Vec3): Vec3 => applyToPoint(RAS_TO_LPS, point)

export function slipsOfLandmarks(all: readonly LandmarkPair[], mri: Survey, us: Survey): string[] {
  if (all.length === 0) return []
  const pairs = all.slice(0, MOST_CHECKED)
  const share = (image: Survey, pointOf: (pair: LandmarkPair) => Vec3): number =>
    pairs.filter((pair) => isInside(image, pointOf(pair))).length / pairs.length
  const inSweep = share(us, (pair) => pair.us)
  const inMri = share(mri, (pair) => pair.mri)
  const mends = (mended: number, now: number): boolean => mended >= NEARLY_ALL && mended > now + 1 - NEARLY_ALL
  const inLps =
    'They would be inside with x and y negated, so LPS and RAS were probably confused. Save them again as RAS, or see --landmark-space.'
  const warnings = []

  if (inSweep < 1) {
    const outside = pairs.filter((pair) => !isInside(us, pair.us)).map(({ label }) => label)
    const labels = outside.slice(0, LABELS_SHOWN).join(', ') + (outside.length > LABELS_SHOWN ? '…' : '')
    const cause = mends(
      share(us, (pair) => flipped(pair.us)),
      inSweep,
    )
      ? inLps
      : mends(
            share(us, (pair) => pair.mri),
            inSweep,
          )
        ? 'Their MRI points are inside it, so the two sets of columns are probably swapped: see --landmark-order.'
        : 'They may be misplaced, or belong to another sweep or patient.'
    warnings.push(
      `${outside.length} of ${pairs.length} ultrasound landmarks lie outside the sweep (${labels}). ${cause}`,
    )
  }
  // An MRI that was cropped may well lose a few.
  if (inMri < 0.5) {
    const cause = mends(
      share(mri, (pair) => flipped(pair.mri)),
      inMri,
    )
      ? inLps
      : 'They may be swapped with the ultrasound points, or belong to another MRI.'
    warnings.push(`Most of the MRI landmarks lie outside the MRI. ${cause}`)
  }
  if (pairs.every((pair) => distance(pair.mri, pair.us) === 0))
    warnings.push('Every landmark has the same position in both images. Were the same points given twice?')
  return warnings
}
