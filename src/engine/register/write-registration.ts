import { inputPaths } from '../../core/cases/case-files.ts'
import type { LoadedCase } from '../../core/cases/loaded-case.ts'
import { rigidPart } from '../../core/correction/corrections.ts'
import { chain, invertAffine } from '../../core/geometry/affine.ts'
import { gridCorners, type Grid } from '../../core/geometry/grid.ts'
import { resample } from '../../core/geometry/resample.ts'
import { checkpoint, type Job } from '../../core/job/job.ts'
import { protectInputs } from '../files/protect-inputs.ts'
import { labelOf } from '../formats/marks.ts'
import { writeTransform } from '../formats/write-transform.ts'
import { writeVolume } from '../formats/write-volume.ts'

export interface RegistrationOutputs {
  readonly transform?: string
  /** The MRI in the ultrasound's frame. */
  readonly mri?: string
  /** Whose voxels that has: by default the MRI's own, so that the whole head is kept. */
  readonly grid?: 'mri' | 'us'
  /** It comes from the estimate, which both files then say. */
  readonly ownCorrection?: boolean
}

/** The grid follows the rigid part of the registration, so that only a deformation is interpolated. */
function movedGrid({ mri, us, usToMri }: Pick<LoadedCase, 'mri' | 'us' | 'usToMri'>): Grid {
  return { size: mri.size, voxelToRas: chain(mri.voxelToRas, invertAffine(rigidPart(usToMri, gridCorners(us)))) }
}

export async function writeRegistration(
  outputs: RegistrationOutputs,
  registered: Pick<LoadedCase, 'files' | 'mri' | 'us' | 'usToMri' | 'synthetic'>,
  job: Job,
): Promise<void> {
  const { files, mri, us, usToMri, synthetic } = registered
  const { ownCorrection } = outputs
  await protectInputs(inputPaths(files), [outputs.transform ?? [], outputs.mri ?? []].flat())
  if (outputs.mri) {
    checkpoint(job, 'Resampling the MRI', 0)
    const moved = await resample(mri, outputs.grid === 'us' ? us : movedGrid(registered), usToMri, job)
    checkpoint(job, 'Writing the MRI', 0.6)
    await writeVolume(outputs.mri, moved, labelOf({ synthetic, ownCorrection }))
  }
  if (outputs.transform) await writeTransform(outputs.transform, usToMri, labelOf({ ownCorrection }))
}
