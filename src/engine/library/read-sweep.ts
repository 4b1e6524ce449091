import type { CaseFiles } from '../../core/cases/case-files.ts'
import type { CaseWork, Sweep } from '../../core/work/case-work.ts'
import { activeSweep, HEADER_REGISTRATION } from '../../core/work/edit-work.ts'
import type { FoundCase, FoundSweep } from '../../core/cases/found-case.ts'
import type { LoadedCase } from '../../core/cases/loaded-case.ts'
import { withHashes, workPaths, type Hashes } from '../../core/work/work-sources.ts'
import { InputError } from '../../core/job/input-error.ts'
import { partOf, type Job } from '../../core/job/job.ts'
import { loadCase, readImages } from '../cases/load-case.ts'
import { currentHashes } from '../formats/current-hashes.ts'
import { mergeWork } from '../saved/merge-work.ts'
import { updateWork } from '../saved/work-file.ts'
import type { WorkPlace } from '../saved/work-place.ts'

/** What the user has said about how to read landmark and transform files. */
export type ReadingOptions = Pick<
  CaseFiles,
  'landmarkSpace' | 'landmarkOrder' | 'transformDirection' | 'matrixSpace' | 'fieldUnits'
>

export type Reading = (LoadedCase & { readonly name: string }) | InputError

/** The sweep under its headers, then under each named registration. One that cannot be read costs only itself. */
export async function readSweep(
  { mris }: FoundCase,
  sweep: FoundSweep,
  options: ReadingOptions,
  job: Job,
): Promise<Reading[]> {
  const files = { ...options, mri: mris[0].path, us: sweep.path, landmarks: sweep.landmarks ?? undefined }
  const images = await readImages(files, job)
  const readings: Reading[] = []
  for (const { name, path } of [{ name: HEADER_REGISTRATION.name, path: undefined }, ...sweep.registrations]) {
    try {
      readings.push({ ...(await loadCase({ ...files, transform: path }, partOf(job, 1, 1), images)), name })
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      readings.push(error)
    }
  }
  return readings
}

export const readable = (readings: readonly Reading[]): Exclude<Reading, InputError>[] =>
  readings.flatMap((reading) => (reading instanceof InputError ? [] : reading))

/** Adds fresh work to what is saved, leaving the user on the sweep that they were on. */
export async function saveFresh(
  place: WorkPlace,
  fresh: CaseWork,
): Promise<{ work: CaseWork; sweep: Sweep; hashes: Hashes }> {
  const freshHashes = await currentHashes(workPaths(fresh))
  let sweep = fresh.sweeps[0]
  const work = await updateWork(place, (saved) => {
    const merged = withHashes(mergeWork(saved, fresh), freshHashes)
    sweep = activeSweep(merged)
    return { ...merged, activeSweepId: (saved ?? merged).activeSweepId }
  })
  return { work, sweep, hashes: { ...(await currentHashes(workPaths(work))), ...freshHashes } }
}
