import { join } from 'node:path'
import { inputPaths, type CaseFiles } from '../../core/cases/case-files.ts'
import type { LoadedCase } from '../../core/cases/loaded-case.ts'
import { landmarkCorrection } from '../../core/correction/corrections.ts'
import { OWN_CORRECTION_WARNING } from '../../core/display/verdict-look.ts'
import type { Transform } from '../../core/geometry/transform.ts'
import { InputError } from '../../core/job/input-error.ts'
import { partOf, type Job } from '../../core/job/job.ts'
import { checkLandmarks, type LandmarkModel } from '../../core/landmarks/fit-landmarks.ts'
import { meanMeasuredErrorMm } from '../../core/landmarks/landmarks.ts'
import { estimateError } from '../assess/estimate-error.ts'
import { loadCase } from '../cases/load-case.ts'
import { protectInputs } from '../files/protect-inputs.ts'
import { writeRegistration, type RegistrationOutputs } from './write-registration.ts'

export interface RegisterOptions extends Pick<RegistrationOutputs, 'grid'> {
  readonly out: string
  /** A fit to the landmarks. Without it, the correction is estimated from the images. */
  readonly fit?: LandmarkModel
}

export interface Registered {
  readonly method: LandmarkModel | 'estimate'
  readonly transform: string
  readonly mri: string
  /** Means over the landmarks; null when there are none. */
  readonly landmarkErrorMm: { readonly before: number | null; readonly after: number | null }
  readonly warnings: readonly string[]
}

interface Correction {
  readonly usToMri: Transform
  readonly warnings: readonly string[]
}

async function estimated(loaded: LoadedCase, job: Job): Promise<Correction> {
  const { correctedUsToMri, doubts, warnings } = await estimateError(loaded, {}, job)
  if (!correctedUsToMri)
    throw new InputError(
      `${loaded.files.us}: It has no trustworthy match in ${loaded.files.mri}, so nothing was written. ` +
        'Check that both are of one patient and overlap, or give --landmarks with --fit.',
    )
  return { usToMri: correctedUsToMri, warnings: [...doubts, ...warnings, OWN_CORRECTION_WARNING] }
}

function fitted({ landmarks }: LoadedCase, model: LandmarkModel): Correction {
  const usToMri = landmarkCorrection(landmarks, model)
  const outliers = checkLandmarks(landmarks, model).flatMap(({ suspect }, n) =>
    suspect ? [`Landmark ${landmarks[n].label} disagrees with the others. Check it.`] : [],
  )
  return {
    usToMri,
    warnings: [
      ...outliers,
      'The error after the fit is at the landmarks that were fitted, so it is no independent check.',
    ],
  }
}

/** From files to a corrected registration and the MRI resampled by it. */
export async function registerFiles(
  files: CaseFiles,
  { out, fit, grid }: RegisterOptions,
  job: Job,
): Promise<Registered> {
  const paths = { transform: join(out, 'us-to-mri.tfm'), mri: join(out, 'mri-registered.nii.gz') }
  await protectInputs(inputPaths(files), Object.values(paths))
  const loaded = await loadCase(files, partOf(job, 0, 0.2))
  const { usToMri, warnings } = fit ? fitted(loaded, fit) : await estimated(loaded, partOf(job, 0.2, 0.7))
  await writeRegistration({ ...paths, grid, ownCorrection: !fit }, { ...loaded, usToMri }, partOf(job, 0.7, 1))
  const [before, after] = [loaded.usToMri, usToMri].map((transform) => meanMeasuredErrorMm(loaded.landmarks, transform))
  return {
    method: fit ?? 'estimate',
    ...paths,
    landmarkErrorMm: { before, after },
    warnings: [...loaded.warnings, ...warnings],
  }
}
