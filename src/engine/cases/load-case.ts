import type { CaseFiles } from '../../core/cases/case-files.ts'
import type { LoadedCase } from '../../core/cases/loaded-case.ts'
import { findSlips } from '../../core/cases/slips/find-slips.ts'
import { IDENTITY_TRANSFORM } from '../../core/geometry/transform.ts'
import { checkpoint, type Job } from '../../core/job/job.ts'
import { readVolume, type VolumeFile } from '../formats/read-volume.ts'
import type { StoredTransform } from '../formats/read-transform.ts'
import { directedTransform, directionOf } from './directed-transform.ts'
import { loadLandmarks } from './load-landmarks.ts'

const STAGE = 'Reading the images'

/**
 * Throws a `QuestionError` where the user must choose, and an `InputError` for a bad file or a certain slip.
 * `images` spares reading them again for another registration.
 */
export async function loadCase(
  given: CaseFiles,
  job: Job,
  images?: readonly Omit<VolumeFile, 'format'>[],
): Promise<LoadedCase> {
  checkpoint(job, STAGE, 0)
  // The small files come first, so that nobody waits for the images to be asked a question.
  const landmarks = await loadLandmarks(given)
  const stored = await readRegistration(given, job)
  const read = images ?? (await readImages(given, job))
  const [{ volume: mri, warnings: mriWarnings }, { volume: us, warnings: usWarnings }] = read
  const directed =
    given.transform && stored
      ? await directedTransform(given.transform, stored, given.transformDirection, { mri, us })
      : null
  const files = directed ? { ...given, transformDirection: directed.direction } : given
  const loaded = { files, mri, us, usToMri: directed?.usToMri ?? IDENTITY_TRANSFORM, landmarks: landmarks.pairs }
  const warnings = [
    ...findSlips(loaded),
    ...mriWarnings,
    ...usWarnings,
    ...landmarks.warnings,
    ...(directed?.warnings ?? []),
  ]
  checkpoint(job, STAGE, 1)
  return { ...loaded, warnings, synthetic: read.some(({ synthetic }) => synthetic) }
}

async function readRegistration(files: CaseFiles, { signal }: Job): Promise<StoredTransform | null> {
  if (!files.transform) return null
  const { readTransform } = await import('../formats/read-transform.ts')
  const stored = await readTransform(files.transform, { ...files, signal })
  await directionOf(files.transform, stored, files.transformDirection)
  return stored
}

/** Both inflate at once, and a fault in one stops the other. */
export async function readImages(files: CaseFiles, job: Job): Promise<[VolumeFile, VolumeFile]> {
  const finished = new AbortController()
  const signal = AbortSignal.any([job.signal, finished.signal])
  return Promise.all([
    readVolume(files.mri, { role: 'mri', series: files.mriSeries, signal }),
    readVolume(files.us, { role: 'us', series: files.usSeries, signal }),
  ]).finally(() => finished.abort())
}
