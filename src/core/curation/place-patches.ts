import { applyToPoint, invertAffine } from '../geometry/affine.ts'
import { rasToVoxel } from '../geometry/grid.ts'
import { pointMapper } from '../geometry/transform.ts'
import { add, length, perAxis, type Vec3 } from '../geometry/vec3.ts'
import { sampleLinear, type Volume } from '../geometry/volume.ts'
import { seededRandom, type Random } from '../numeric/random.ts'
import type { AlignedCase } from './align-case.ts'
import type { Sample } from './dataset.ts'
import type { Deformation } from './deformations.ts'
import type { CurationSettings } from './settings.ts'

export type Placement = Pick<Sample, 'deformation' | 'sampling' | 'landmark' | 'centreVoxel'>

/** A patch placed anywhere has data in both images at its centre and at this share of its probes. */
const MINIMUM_DATA_SHARE = 0.5
const TRIES_PER_PATCH = 200

type Aligned = Pick<AlignedCase, 'grid' | 'mri' | 'us' | 'landmarks'>

export function placePatches(
  caseId: string,
  aligned: Aligned,
  deformations: readonly Deformation[],
  settings: CurationSettings,
): Placement[] {
  const atLandmarks = aligned.landmarks
    .filter(({ excluded }) => excluded === null)
    .map(({ number, mri }) => {
      const voxel = rasToVoxel(aligned.grid, mri)
      return { landmark: number, centreVoxel: perAxis((axis) => Math.round(voxel[axis])) }
    })
  return deformations.flatMap((deformation, index) =>
    [...new Set(settings.samplings)].flatMap((sampling) => {
      const random = seededRandom(settings.seed, caseId, deformation.name, sampling)
      const places = {
        landmarks: () => atLandmarks,
        shifted: () =>
          atLandmarks.map((at) => ({
            ...at,
            centreVoxel: add(at.centreVoxel, offsetWithin(settings.maxOffsetVoxels, random)),
          })),
        sweep: () =>
          centresInSweep(aligned, deformation, settings, random).map((centreVoxel) => ({
            landmark: null,
            centreVoxel,
          })),
      }[sampling]()
      return places.map((place) => ({ deformation: index, sampling, ...place }))
    }),
  )
}

/** Whole voxels, uniform in a ball. */
function offsetWithin(radius: number, random: Random): Vec3 {
  const offset = perAxis(() => random.index(2 * radius + 1) - radius)
  return length(offset) <= radius ? offset : offsetWithin(radius, random)
}

/** Fewer than were asked for when a deformation has moved the sweep almost off the grid. */
function centresInSweep(
  { grid, mri, us }: Aligned,
  { deformedToMri }: Deformation,
  { patchVoxels, sweepPatches }: CurationSettings,
  random: Random,
): Vec3[] {
  const half = (patchVoxels - 1) / 2
  const [deform, rasToGrid] = [pointMapper(deformedToMri), invertAffine(grid.voxelToRas)]
  const holds = (volume: Volume, voxel: Vec3): boolean => sampleLinear(volume, ...voxel) !== 0
  const hasData = (voxel: Vec3): boolean =>
    holds(mri, voxel) && holds(us, applyToPoint(rasToGrid, deform(applyToPoint(grid.voxelToRas, voxel))))
  const probes = Array.from({ length: 27 }, (_, n) =>
    perAxis((axis) => ((Math.floor(n / 3 ** axis) % 3) - 1) * (2 / 3) * half),
  )
  const centres: Vec3[] = []
  for (let tries = 0; centres.length < sweepPatches && tries < TRIES_PER_PATCH * sweepPatches; tries++) {
    const centre = perAxis((axis) => half + random.index(grid.size[axis] - 2 * half))
    if (!hasData(centre)) continue
    if (probes.filter((probe) => hasData(add(centre, probe))).length >= MINIMUM_DATA_SHARE * probes.length)
      centres.push(centre)
  }
  return centres
}
