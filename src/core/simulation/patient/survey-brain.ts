import { median } from 'simple-statistics'
import { gridCorners, rasOfIndex } from '../../geometry/grid.ts'
import { resample } from '../../geometry/resample.ts'
import { smoothLattice } from '../../geometry/smooth.ts'
import { IDENTITY_TRANSFORM } from '../../geometry/transform.ts'
import { centroid, type Vec3 } from '../../geometry/vec3.ts'
import type { Volume } from '../../geometry/volume.ts'
import { InputError } from '../../job/input-error.ts'
import type { Job } from '../../job/job.ts'
import { gridHolding } from '../grids.ts'
import { neighbourSteps } from './neighbours.ts'

export interface BrainSurvey {
  /** Millimetres beneath the brain's smoothed outline, negative outside, with room around it for a skull. */
  readonly depth: Volume<Float32Array>
  readonly centre: Vec3
}

const SPACING_MM = 3
const MARGIN_MM = 21
const BRAIN_CM3 = { least: 300, most: 2600 }

/** The centres of a volume's non-zero voxels. */
export function occupiedPoints(volume: Volume): Vec3[] {
  const points: Vec3[] = []
  volume.voxels.forEach((value, index) => value && points.push(rasOfIndex(volume, index)))
  return points
}

export function coarsely(volume: Volume, job: Job): Promise<Volume<Float32Array>> {
  return resample(volume, gridHolding(gridCorners(volume), SPACING_MM, 0), IDENTITY_TRANSFORM, job, 'nearest')
}

/** The brightness of typical brain in a skull-stripped image. */
export function brainLevel({ voxels }: Volume): number {
  const sample: number[] = []
  for (let index = 0; index < voxels.length; index += 101) if (voxels[index]) sample.push(voxels[index])
  return median(sample)
}

export async function surveyBrain(anatomy: Volume, job: Job): Promise<BrainSurvey> {
  const points = occupiedPoints(await coarsely(anatomy, job))
  const cm3 = (points.length * SPACING_MM ** 3) / 1000
  if (cm3 < BRAIN_CM3.least || cm3 > BRAIN_CM3.most)
    throw new InputError(
      `The MRI to simulate from has ${Math.round(cm3)} cm³ of non-zero voxels, which is not a brain alone. ` +
        'Give a whole, skull-stripped brain with zero around it.',
    )
  const depth = await resample(anatomy, gridHolding(points, SPACING_MM, MARGIN_MM), IDENTITY_TRANSFORM, job, 'nearest')
  const { voxels } = depth
  // Growing the brain and shrinking it again closes its sulci and fissures.
  distanceFrom(depth, (value) => Math.abs(value) > 0)
  distanceFrom(depth, (outsideMm) => outsideMm > MARGIN_MM - SPACING_MM)
  smoothLattice(voxels, depth.size, 1.4)
  for (let index = 0; index < voxels.length; index++) voxels[index] -= MARGIN_MM - SPACING_MM
  return { depth, centre: centroid(points) }
}

/** Replaces each voxel by its distance from the nearest source, summed over steps between neighbours. */
function distanceFrom({ size, voxels }: Volume<Float32Array>, isSource: (value: number) => boolean): void {
  for (let index = 0; index < voxels.length; index++) voxels[index] = isSource(voxels[index]) ? 0 : 1000
  const steps = neighbourSteps(size)
  const offsets = Int32Array.from(steps, ({ offset }) => offset)
  const lengths = Float32Array.from(steps, ({ length }) => length * SPACING_MM)
  const reach = Math.max(...offsets)
  const relax = (at: number, sign: number): void => {
    let nearest = voxels[at]
    if (nearest === 0) return
    for (let n = 0; n < offsets.length; n++) nearest = Math.min(nearest, voxels[at + sign * offsets[n]] + lengths[n])
    voxels[at] = nearest
  }
  for (let at = reach; at < voxels.length; at++) relax(at, -1)
  for (let at = voxels.length - 1 - reach; at >= 0; at--) relax(at, 1)
}
