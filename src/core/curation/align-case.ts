import { applyToPoint, chain, scaling } from '../geometry/affine.ts'
import { gridAround, gridCentre, gridCorners, voxelCount, type Grid } from '../geometry/grid.ts'
import { resample, shrink } from '../geometry/resample.ts'
import { IDENTITY_TRANSFORM, invertTransform, pointMapper } from '../geometry/transform.ts'
import { perAxis, type Vec3 } from '../geometry/vec3.ts'
import { occupiedBounds, type Volume } from '../geometry/volume.ts'
import { InputError } from '../job/input-error.ts'
import type { Job } from '../job/job.ts'
import type { CurationSettings } from './settings.ts'
import { establishTruth, type CurationInput, type Truth } from './truth.ts'

const MAXIMUM_VOXELS = 1e8
const MINIMUM_MRI_SHARE = 0.1

/** A case on one isotropic grid in the MRI's frame. Zero means no data. */
export interface AlignedCase extends Truth {
  readonly grid: Grid
  readonly mri: Volume<Float32Array>
  /** Registered by the truth. */
  readonly us: Volume<Float32Array>
  /** As the case's own registration has it. */
  readonly usAcquired: Volume<Float32Array>
  /** The share of the sweep that the MRI covers. */
  readonly mriShare: number
}

/** A case before any voxel is resampled. */
export interface Crop extends Truth {
  readonly grid: Grid
  /** The ultrasound, averaged down to about the grid's spacing. */
  readonly sweep: Volume
}

export async function cropCase(input: CurationInput, settings: CurationSettings, job: Job): Promise<Crop> {
  const truth = establishTruth(input)
  const sweep = await shrink(input.us, settings.spacingMm, job)
  const grid = cropGrid(sweep, truth, settings)
  if (voxelCount(grid) > MAXIMUM_VOXELS)
    throw new InputError(
      `At ${settings.spacingMm} mm the sweep needs ${grid.size.join('×')} voxels, which is too many. Check its units, or use a coarser spacing.`,
    )
  return { ...truth, grid, sweep }
}

export async function alignCase(input: CurationInput, { sweep, ...crop }: Crop, job: Job): Promise<AlignedCase> {
  const [us, mri, usAcquired] = await Promise.all([
    resample(sweep, crop.grid, crop.mriToUs, job),
    resample(input.mri, crop.grid, IDENTITY_TRANSFORM, job),
    resample(sweep, crop.grid, invertTransform(input.usToMri), job),
  ])
  for (const { voxels } of [mri, us, usAcquired]) zeroNonFinite(voxels)
  const mriShare = shareCovered(us.voxels, mri.voxels)
  if (!(mriShare >= MINIMUM_MRI_SHARE))
    throw new InputError(
      'The MRI covers almost none of the registered sweep. Check that the landmarks were placed on this MRI.',
    )
  return { ...crop, mri, us, usAcquired, mriShare }
}

/** Holds the registered sweep and a whole patch near every landmark, whichever samplings are asked for. */
function cropGrid(sweep: Volume, truth: Truth, { spacingMm, patchVoxels, maxOffsetVoxels }: CurationSettings): Grid {
  const voxelToRas = chain(scaling([spacingMm, spacingMm, spacingMm]), truth.axes)
  const outline = boxOfData(sweep).map(pointMapper(invertTransform(truth.mriToUs)))
  const centres = truth.landmarks.flatMap(({ mri, excluded }) => (excluded === null ? [mri] : []))
  const middle = gridCentre(gridAround(outline, voxelToRas))
  const patches = gridAround([middle, ...centres], voxelToRas, (patchVoxels - 1) / 2 + maxOffsetVoxels)
  // Pulled in a little, so that rounding can't add a layer of voxels.
  const inset = gridCorners(patches).map((corner) =>
    perAxis((axis) => corner[axis] + 1e-6 * (middle[axis] - corner[axis])),
  )
  return gridAround([...outline, ...inset], voxelToRas)
}

/** A lattice of RAS points over the box that holds a volume's data, dense enough to follow a deformation. */
function boxOfData(volume: Volume): Vec3[] {
  const bounds = occupiedBounds(volume, Boolean)
  if (!bounds) throw new InputError('The ultrasound is blank. Export it again.')
  const { low, high } = bounds
  const SIDE = 5
  return Array.from({ length: SIDE ** 3 }, (_, n) => {
    const share = perAxis((axis) => (Math.floor(n / SIDE ** axis) % SIDE) / (SIDE - 1))
    return applyToPoint(
      volume.voxelToRas,
      perAxis((axis) => low[axis] + share[axis] * (high[axis] - low[axis])),
    )
  })
}

export function zeroNonFinite(voxels: Float32Array): void {
  for (let at = 0; at < voxels.length; at++) if (!Number.isFinite(voxels[at])) voxels[at] = 0
}

function shareCovered(us: Float32Array, mri: Float32Array): number {
  let inSweep = 0
  let covered = 0
  for (let at = 0; at < us.length; at++) {
    if (us[at] === 0) continue
    inSweep++
    if (mri[at] !== 0) covered++
  }
  return covered / inSweep
}
