import { zeroNonFinite } from '../curation/align-case.ts'
import { cutPatches } from '../curation/prepare-case.ts'
import { applyToPoint, column, fromColumns, invertAffine } from '../geometry/affine.ts'
import { gridAround } from '../geometry/grid.ts'
import { resample } from '../geometry/resample.ts'
import { IDENTITY_TRANSFORM } from '../geometry/transform.ts'
import { normalise, perAxis, scale, type Vec3 } from '../geometry/vec3.ts'
import type { Job } from '../job/job.ts'
import type { Images } from '../matching/estimate-by-matching.ts'
import { PATCH_VOXELS } from './error-network.ts'
import { PATCH_SPACING_MM, splitPairs, type PatchPair } from './patch-input.ts'

/** Gives the pairs from number `start` to `end`, so that a sweep's thousands need not all be in memory. */
export type PatchSource = (start: number, end: number) => Promise<PatchPair[]>

/** Pairs of patches around points of the ultrasound, as a curated data set would hold them. */
export async function patchesAround(images: Images, points: readonly Vec3[], job: Job): Promise<PatchSource> {
  const axis = (index: number): Vec3 => scale(normalise(column(images.us.voxelToRas, index)), PATCH_SPACING_MM)
  const grid = gridAround(points, fromColumns(axis(0), axis(1), axis(2), [0, 0, 0]), (PATCH_VOXELS - 1) / 2)
  const us = await resample(images.us, grid, IDENTITY_TRANSFORM, job)
  const mri = await resample(images.mri, grid, images.usToMri, job)
  for (const { voxels } of [mri, us]) zeroNonFinite(voxels)
  const rasToGrid = invertAffine(grid.voxelToRas)
  const places = points.map((point) => {
    const centreVoxel = perAxis((along) => Math.round(applyToPoint(rasToGrid, point)[along]))
    return { deformation: 0, sampling: 'sweep' as const, landmark: null, centreVoxel }
  })
  const deformations = [{ name: 'none', protocol: 'shift' as const, parameters: {}, deformedToMri: IDENTITY_TRANSFORM }]
  return async (start, end) =>
    splitPairs(
      (await cutPatches({ mri, us, deformations, places: places.slice(start, end) }, PATCH_VOXELS, job)).patches,
    )
}
