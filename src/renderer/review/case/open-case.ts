import type { CaseFiles } from '../../../core/cases/case-files.ts'
import type { CaseWork } from '../../../core/cases/case-work.ts'
import { activeSweep, sourceAt } from '../../../core/cases/edit-work.ts'
import type { FoundCase } from '../../../core/cases/found-case.ts'
import { freshWork, guessStage } from '../../../core/cases/fresh-work.ts'
import { fileStem } from '../../../core/cases/guess-roles.ts'
import type { LoadedCase } from '../../../core/cases/loaded-case.ts'
import { sweepShape } from '../../../core/viewing/sweep-shape.ts'
import { runJob } from '../../shell/jobs.ts'
import { useCaseStore } from './case-store.ts'
import { withAnswers } from './dialogs.ts'

let opening = new AbortController()

/** Replaces the open case only once every file has been read. A newer request overtakes an older one. */
async function open(
  given: CaseFiles,
  workOf: (loaded: LoadedCase) => CaseWork,
  notes: readonly string[] = [],
): Promise<void> {
  opening.abort()
  const { signal } = (opening = new AbortController())
  const loaded = await withAnswers(given, (files) => runJob('Opening', 'loadCase', files, { signal }))
  const work = workOf(loaded)
  const masks = work.mask ? { [work.mask.path]: await runJob('Opening', 'loadMask', work.mask.path, { signal }) } : {}
  const { mri, us, mriSeries, usSeries } = loaded.files
  const images = {
    files: { mri, us, mriSeries, usSeries },
    mri: loaded.mri,
    us: loaded.us,
    shape: sweepShape(loaded.us),
  }
  useCaseStore.setState({
    open: { work, images, masks, warnings: [...notes, ...loaded.warnings], past: [], future: [] },
  })
}

/** Shows work that already exists, at its active sweep. */
export function openWork(work: CaseWork): Promise<void> {
  const { us } = activeSweep(work)
  return open({ mri: work.mri.path, mriSeries: work.mri.series, us: us.path, usSeries: us.series }, () => work)
}

export function openFiles({ mask, ...files }: CaseFiles & { mask?: string }, name = fileStem(files.us)): Promise<void> {
  return open(files, (loaded) => ({
    ...freshWork(name, guessStage(files.us), [loaded]),
    ...(mask && { mask: sourceAt(mask) }),
  }))
}

export function openFound({ id, mris, sweeps: [sweep], notes }: FoundCase, mri = mris[0]): Promise<void> {
  const { path, stage, landmarks, registrations } = sweep
  return open(
    { mri: mri.path, us: path, landmarks: landmarks ?? undefined, transform: registrations.at(0)?.path },
    (loaded) => freshWork(id, stage, [loaded]),
    notes,
  )
}

export async function openDemo(): Promise<void> {
  await openFiles(await runJob('Making the demo', 'writeDemo', undefined), 'Synthetic demo, not a patient')
}
