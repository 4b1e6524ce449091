import { sharedArray } from '../compute/compute.ts'
import { applyToPoint, applyToVector } from '../geometry/affine.ts'
import { spacingMm } from '../geometry/grid.ts'
import { perAxis } from '../geometry/vec3.ts'
import { InputError } from '../job/input-error.ts'
import { checkpoint, type Job } from '../job/job.ts'
import { alignCase, cropCase, type AlignedCase } from './align-case.ts'
import type { Sample } from './dataset.ts'
import { drawDeformations, type Deformation } from './deformations.ts'
import { cutPatchesTask } from './patches.task.ts'
import { placePatches, type Placement } from './place-patches.ts'
import type { CurationSettings } from './settings.ts'
import type { CurationInput } from './truth.ts'

const MAXIMUM_PATCH_GIGABYTES = 2

export interface Patches {
  readonly samples: Sample[]
  /** Sample, image (MRI, then ultrasound), then voxels with the first axis fastest. */
  readonly patches: Float32Array
}

export interface PreparedCase extends AlignedCase {
  readonly deformations: readonly Deformation[]
  readonly places: readonly Placement[]
}

/** Curates one case in memory, up to `cutPatches`. Throws an `InputError` that says why when it can't be used. */
export async function prepareCase(
  id: string,
  input: CurationInput,
  settings: CurationSettings,
  job: Job,
): Promise<PreparedCase> {
  const perDeformation = settings.samplings.map((mode) =>
    mode === 'sweep' ? settings.sweepPatches : input.landmarks.length,
  )
  const most = settings.protocols.length * settings.deformations * perDeformation.reduce((sum, count) => sum + count)
  if (most * 8 * settings.patchVoxels ** 3 > MAXIMUM_PATCH_GIGABYTES * 1e9)
    throw new InputError(
      `Its ${most} patch pairs would take over ${MAXIMUM_PATCH_GIGABYTES} GB. Ask for fewer deformations or patches.`,
    )

  checkpoint(job, 'Registering by the landmarks', 0)
  const crop = await cropCase(input, settings, job)
  checkpoint(job, 'Resampling', 0.3)
  // This thread draws the deformations once the others have begun to resample.
  const [aligned, deformations] = await Promise.all([
    alignCase(input, crop, job),
    new Promise((begun) => setTimeout(begun)).then(() => drawDeformations(id, crop.grid, settings)),
  ])
  const places = placePatches(id, aligned, deformations, settings)
  if (places.length === 0)
    throw new InputError('No patch could be placed in it. Use smaller patches, or another sampling.')
  return { ...aligned, deformations, places }
}

/** Patch pairs with their labels. Every patch must lie within the grid. */
export async function cutPatches(
  { mri, us, deformations, places }: Pick<PreparedCase, 'mri' | 'us' | 'deformations' | 'places'>,
  side: number,
  job: Job,
): Promise<Patches> {
  const voxels = side ** 3
  const patches = sharedArray(Float32Array, 2 * voxels * places.length)
  const sums = sharedArray(Float64Array, 5 * places.length)
  const deformedToMri = deformations.map((deformation) => deformation.deformedToMri)
  await job.compute.forEach(
    cutPatchesTask,
    places.length,
    { mri, us, deformedToMri, places, side, patches, sums },
    job.signal,
  )
  const samples = places.map((place, n) => {
    const mean = (entry: number): number => sums[5 * n + entry] / voxels
    return {
      ...place,
      centreRas: applyToPoint(us.voxelToRas, place.centreVoxel),
      errorMm: mean(3) * spacingMm(us)[0],
      vectorMm: applyToVector(us.voxelToRas, perAxis(mean)),
      sweepShare: mean(4),
    }
  })
  return { samples, patches }
}
