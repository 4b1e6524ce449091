import { sharedArray } from '../compute/compute.ts'
import { withWorkspace } from '../compute/workspace.ts'
import type { Volume } from '../geometry/volume.ts'
import type { Job } from '../job/job.ts'
import { averageDown } from './images.ts'

/** Does once what depends on the MRI alone. The result stands in for the MRI in any number of estimates, and gives the same ones. */
export function prepareMri(mri: Volume, job: Job): Promise<Volume> {
  return withWorkspace(job, async (workspace) => {
    const image = await averageDown(mri, workspace)
    const voxels = sharedArray(Float32Array, image.voxels.length)
    voxels.set(image.voxels)
    return { ...image, voxels }
  })
}
