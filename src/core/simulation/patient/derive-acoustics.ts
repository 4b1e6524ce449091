import { sharedArray } from '../../compute/compute.ts'
import type { Grid } from '../../geometry/grid.ts'
import { resample } from '../../geometry/resample.ts'
import { smoothLattice } from '../../geometry/smooth.ts'
import { IDENTITY_TRANSFORM } from '../../geometry/transform.ts'
import type { Volume } from '../../geometry/volume.ts'
import type { Job } from '../../job/job.ts'
import type { Random } from '../../numeric/random.ts'
import { emptyLayers, type Layers } from '../layers.ts'
import { derivedAcousticsTask } from './patient.task.ts'
import { brainLevel } from './survey-brain.ts'

/** As BraTS numbers them. Any other label is solid tumour. */
const NECROSIS = 1
const OEDEMA = 2

/** Anything darker than this, relative to typical brain, holds some fluid. */
const FLUID_BELOW = 0.88
const BLUR_VOXELS = 1

interface Sources {
  readonly mri: Volume
  readonly anatomy: Volume
  readonly tumour?: Volume
  readonly depth: Volume
}

/** Guesses, over a grid, how the tissue in an MRI would echo. */
export async function deriveAcoustics(sources: Sources, grid: Grid, random: Random, job: Job): Promise<Layers> {
  const anatomy = await relativeToBrain(sources.anatomy, grid, job)
  const stripped = sharedArray(Float32Array, anatomy.voxels.length)
  for (let index = 0; index < anatomy.voxels.length; index++) stripped[index] = anatomy.voxels[index] ? 0 : 1
  smoothLattice(stripped, grid.size, BLUR_VOXELS)
  if (sources.mri !== sources.anatomy) {
    // Contrast fills sulci in, so fluid that only the other image shows counts as well.
    const { voxels } = await relativeToBrain(sources.mri, grid, job)
    for (let index = 0; index < voxels.length; index++)
      anatomy.voxels[index] = Math.max(0, anatomy.voxels[index] - 0.7 * Math.max(0, FLUID_BELOW - voxels[index]))
  }
  // Otherwise the MRI's own noise would come back as echoes, and match itself.
  smoothLattice(anatomy.voxels, grid.size, BLUR_VOXELS)
  const args = {
    anatomy,
    stripped,
    tumourEcho: sources.tumour ? await tumourEcho(sources.tumour, grid, random, job) : null,
    depthMm: (await resample(sources.depth, grid, IDENTITY_TRANSFORM, job)).voxels,
    tissueContrast: random.uniform(0.2, 1.3),
    acoustics: emptyLayers(grid, 3),
  }
  await job.compute.forEach(derivedAcousticsTask, grid.size[2], args, job.signal)
  return args.acoustics
}

async function relativeToBrain(image: Volume, grid: Grid, job: Job): Promise<Volume<Float32Array>> {
  const relative = await resample(image, grid, IDENTITY_TRANSFORM, job)
  const level = brainLevel(image)
  for (let index = 0; index < relative.voxels.length; index++) relative.voxels[index] /= level
  return relative
}

/** How much more than healthy brain each voxel scatters. Tumours differ, so each patient draws its own. */
async function tumourEcho(labels: Volume, grid: Grid, random: Random, job: Job): Promise<Float32Array> {
  const [necrosis, oedema, solid] = [random.uniform(0.2, 2), random.uniform(0.7, 1.8), random.uniform(1.4, 3.2)]
  const { voxels } = await resample(labels, grid, IDENTITY_TRANSFORM, job, 'nearest')
  for (let index = 0; index < voxels.length; index++) {
    const label = voxels[index]
    if (label) voxels[index] = label === NECROSIS ? necrosis : label === OEDEMA ? oedema : solid
  }
  smoothLattice(voxels, grid.size, BLUR_VOXELS)
  return voxels
}
