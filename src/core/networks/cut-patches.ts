import { zeroNonFinite } from '../curation/align-case.ts'
import { copyPatch } from '../curation/patch-grid.ts'
import { applyToPoint, column, fromColumns, invertAffine } from '../geometry/affine.ts'
import { gridAround } from '../geometry/grid.ts'
import { resample } from '../geometry/resample.ts'
import { IDENTITY_TRANSFORM } from '../geometry/transform.ts'
import { normalise, perAxis, scale, type Vec3 } from '../geometry/vec3.ts'
import type { Job } from '../job/job.ts'
import type { Images } from '../matching/estimate-by-matching.ts'
import { imagesOf, PATCH_SPACING_MM, PATCH_VOXELS, type PatchPair } from './patch-input.ts'

/** Fills in one pair at a time, so that a sweep's thousands need not all be in memory. */
export type PatchSource = (number: number, pair: PatchPair) => void

/** Pairs of patches around points of the ultrasound, as a curated data set would hold them. */
export async function patchesAround(images: Images, points: readonly Vec3[], job: Job): Promise<PatchSource> {
  const axis = (index: number): Vec3 => scale(normalise(column(images.us.voxelToRas, index)), PATCH_SPACING_MM)
  const grid = gridAround(points, fromColumns(axis(0), axis(1), axis(2), [0, 0, 0]), (PATCH_VOXELS - 1) / 2)
  const us = await resample(images.us, grid, IDENTITY_TRANSFORM, job)
  const mri = await resample(images.mri, grid, images.usToMri, job)
  for (const { voxels } of [mri, us]) zeroNonFinite(voxels)
  const rasToGrid = invertAffine(grid.voxelToRas)
  const centres = points.map((point) => perAxis((along) => Math.round(applyToPoint(rasToGrid, point)[along])))
  return (number, pair) =>
    imagesOf(pair).forEach((patch, image) => copyPatch([mri, us][image], centres[number], PATCH_VOXELS, patch))
}
