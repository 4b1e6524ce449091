import { inputPaths, type CaseFiles } from '../../core/cases/case-files.ts'
import type { LoadedCase } from '../../core/cases/loaded-case.ts'
import type { Job } from '../../core/job/job.ts'
import { loadCase } from '../../engine/cases/load-case.ts'
import { currentHashes } from '../../engine/formats/current-hashes.ts'

/** The case that the window last opened. */
let kept: LoadedCase | undefined

const imageKey = ({ mri, us, mriSeries, usSeries }: CaseFiles): string => JSON.stringify([mri, us, mriSeries, usSeries])

export async function loadAndKeep(files: CaseFiles, job: Job): Promise<LoadedCase> {
  // Saved work is checked against the hashes, which are taken while the images are read.
  void currentHashes(inputPaths(files))
  kept = await loadCase(files, job)
  return kept
}

/** The images that the window shows, read again only if this engine has not seen them. */
export async function openImages(files: CaseFiles, job: Job): Promise<Pick<LoadedCase, 'mri' | 'us' | 'synthetic'>> {
  const { mri, us, synthetic } = kept && imageKey(kept.files) === imageKey(files) ? kept : await loadAndKeep(files, job)
  return { mri, us, synthetic }
}
