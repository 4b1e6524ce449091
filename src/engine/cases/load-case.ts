import type { CaseFiles } from '../../core/cases/case-files.ts'
import type { LoadedCase } from '../../core/cases/loaded-case.ts'
import { IDENTITY_TRANSFORM } from '../../core/geometry/transform.ts'
import { InputError } from '../../core/job/input-error.ts'
import { checkpoint, type Job } from '../../core/job/job.ts'
import { readVolume } from '../formats/read-volume.ts'
import { loadLandmarks } from './load-landmarks.ts'

export async function loadCase(files: CaseFiles, job: Job): Promise<LoadedCase> {
  checkpoint(job, 'Reading the images', 0)
  if (files.transform) throw new InputError(`${files.transform}: This transform format is not supported.`)
  const landmarks = await loadLandmarks(files)
  const [mri, us] = await Promise.all([
    readVolume(files.mri, { role: 'mri', series: files.mriSeries, signal: job.signal }),
    readVolume(files.us, { role: 'us', series: files.usSeries, signal: job.signal }),
  ])
  checkpoint(job, 'Reading the images', 1)
  const warnings = [mri, us, landmarks].flatMap((part) => part.warnings)
  return { files, mri: mri.volume, us: us.volume, usToMri: IDENTITY_TRANSFORM, landmarks: landmarks.pairs, warnings }
}
