import type { Workspace } from '../compute/workspace.ts'
import { chain, column, scaling, translation } from '../geometry/affine.ts'
import { normalise, perAxis } from '../geometry/vec3.ts'
import type { Volume } from '../geometry/volume.ts'
import { preparePair, type Pair } from './pair.ts'
import { placeSweep, type Placement } from './placement.ts'

/** Unrelated images stay under this strength; docs/accuracy.md has the measurements. */
const TRUSTED_STRENGTH = 16
/** A rival this close to the best placement makes the choice between them a guess. */
const LEAST_PROMINENCE = 1.1
/** The same lobe of another brain can match with up to this strength, but its cells agree by less than the least here. */
const [BEYOND_LOOKALIKES, LEAST_AGREEMENT] = [28, 0.55]
/** The two hemispheres are alike enough for a mirrored MRI to match with a strength between these. */
const [LEAST_BY_SYMMETRY, BEYOND_SYMMETRY] = [11, 40]
const CLEARLY_STRONGER = 1.3

const NO_MATCH =
  'No placement of the sweep in this MRI matches clearly better than chance. Check that both images are of the same patient, that neither is mirrored, and that they are no more than 25 mm and 20° apart.'
const LOOKALIKE =
  'The sweep fits the shape of this part of the MRI but little of its detail, as it would in another brain. Check that both images are of the same patient, and sweep again over clear sulci.'
const MIRRORED =
  'The sweep matches clearly better when the MRI’s left and right are exchanged, so one of the images is probably mirrored. Check how they were exported.'

function doubtAbout(placement: Placement | null): string | null {
  if (!(placement && placement.strength >= TRUSTED_STRENGTH && placement.prominence >= LEAST_PROMINENCE))
    return NO_MATCH
  return placement.strength < BEYOND_LOOKALIKES && placement.agreement < LEAST_AGREEMENT ? LOOKALIKE : null
}

export const isTrustworthy = (placement: Placement | null): placement is Placement => !doubtAbout(placement)

/** The reason not to believe a placement, or null when there is none. `mri` is the whole MRI. */
export async function whyDistrust(
  placement: Placement | null,
  pair: Pair,
  mri: Volume,
  workspace: Workspace,
): Promise<string | null> {
  const strength = placement?.strength ?? 0
  const doubt = doubtAbout(placement)
  if (strength < LEAST_BY_SYMMETRY || strength >= BEYOND_SYMMETRY) return doubt
  const exchanged = await preparePair(pair.sweep, mirrored(mri), pair.usToMri, workspace)
  const other = await placeQuietly(exchanged, workspace, placement?.searchScore)
  return isTrustworthy(other) && other.strength > CLEARLY_STRONGER * strength ? MIRRORED : doubt
}

export const placeQuietly = (pair: Pair, workspace: Workspace, scoreToBeat?: number): Promise<Placement | null> =>
  placeSweep(pair, { ...workspace, onProgress: () => {} }, scoreToBeat)

/** The volume with the voxel axis that runs most nearly from left to right reversed. */
function mirrored(volume: Volume): Volume {
  const sideways = perAxis((axis) => Math.abs(normalise(column(volume.voxelToRas, axis))[0]))
  const flipped = sideways.indexOf(Math.max(...sideways))
  const flip = scaling(perAxis((axis) => (axis === flipped ? -1 : 1)))
  const back = translation(perAxis((axis) => (axis === flipped ? volume.size[axis] - 1 : 0)))
  return { ...volume, voxelToRas: chain(flip, back, volume.voxelToRas) }
}
