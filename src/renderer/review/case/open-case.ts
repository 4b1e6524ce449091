import { inputPaths, type CaseFiles } from '../../../core/cases/case-files.ts'
import type { CaseWork, Stage } from '../../../core/work/case-work.ts'
import { sourceAt } from '../../../core/work/edit-work.ts'
import { notesForReview, type FoundCase, type FoundSweep } from '../../../core/cases/found-case.ts'
import { freshWork, guessStage, type NamedReading } from '../../../core/work/fresh-work.ts'
import { fileStem } from '../../../core/cases/guess-roles.ts'
import type { Volume } from '../../../core/geometry/volume.ts'
import { sweepShape } from '../../../core/viewing/sweep-shape.ts'
import { callEngine, failedBy } from '../../bridge/engine.ts'
import { main } from '../../bridge/main.ts'
import { runJob } from '../../shell/jobs.ts'
import { preloadVolumes } from '../../viewer/graphics.ts'
import { savesFinished } from '../saving/autosave.ts'
import { useCaseStore, type OpenCase } from './case-store.ts'
import { withAnswers } from './dialogs.ts'

interface Opening {
  readonly name: string
  readonly stage: Stage
  readonly found?: FoundCase
  readonly mask?: string
  /** The first is the transform of the case's files. */
  readonly registrations?: FoundSweep['registrations']
}

let opening = new AbortController()

/** A fault in a file that the case can do without becomes a warning. */
function warnOf(error: unknown, warnings: string[], consequence: string): void {
  if (!failedBy(error, 'input')) throw error
  warnings.push(`${consequence} ${(error as Error).message}`)
}

async function restore(
  fresh: CaseWork,
  signal: AbortSignal,
): Promise<Pick<OpenCase, 'work' | 'base' | 'hashes' | 'unrestored'>> {
  await savesFinished()
  return callEngine('restoreWork', fresh, { signal }).catch((error: unknown) => {
    if (!failedBy(error, 'input')) throw error
    return { work: fresh, base: null, hashes: {}, unrestored: (error as Error).message }
  })
}

/** Replaces the open case only once every file has been read. A newer request overtakes an older one. */
async function open(given: CaseFiles, { name, stage, found, mask, registrations = [] }: Opening): Promise<void> {
  opening.abort()
  const { signal } = (opening = new AbortController())
  const loaded = await withAnswers(given, (files) => runJob('Opening', 'loadCase', files, { signal }))
  await preloadVolumes([loaded.mri, loaded.us])
  const { mri, us, mriSeries, usSeries } = loaded.files
  const files = { mri, us, mriSeries, usSeries }
  const warnings = [...(found?.mris[0].path === mri ? notesForReview(found) : []), ...loaded.warnings]
  const readings: NamedReading[] = [{ ...loaded, name: registrations.at(0)?.name }]
  for (const other of registrations.slice(1))
    await withAnswers({ ...files, transform: other.path }, (answered) =>
      runJob('Opening', 'loadAdditions', answered, { signal }),
    ).then(
      (read) => readings.push({ ...read, name: other.name }),
      (error: unknown) => warnOf(error, warnings, `The registration “${other.name}” is left out.`),
    )
  const restored = await restore({ ...freshWork(name, stage, readings), ...(mask && { mask: sourceAt(mask) }) }, signal)
  const work = { ...restored.work, name: found?.id ?? restored.work.name }
  const masks: Record<string, Volume> = {}
  try {
    if (work.mask) masks[work.mask.path] = await runJob('Opening', 'loadMask', work.mask.path, { signal })
  } catch (error) {
    if (mask) throw error
    warnOf(error, warnings, 'The saved mask could not be read on opening.')
  }
  const readPaths = readings.flatMap((reading) => inputPaths(reading.files))
  const images = { files, mri: loaded.mri, us: loaded.us, shape: sweepShape(loaded.us) }
  useCaseStore.setState({
    open: { ...restored, work, readPaths, found, images, masks, warnings, past: [], future: [] },
  })
  await main.call('rememberPaths', { name: 'case', paths: [mri, us] })
}

export function openFiles(
  { mask, ...files }: CaseFiles & { mask?: string },
  name = fileStem(files.us),
  { found, stage = guessStage(files.us) }: Partial<Pick<Opening, 'found' | 'stage'>> = {},
): Promise<void> {
  return open(files, { name, stage, found, mask })
}

export function openFound(found: FoundCase, mri = found.mris[0], sweep = found.sweeps[0]): Promise<void> {
  const { path, stage, landmarks, registrations } = sweep
  const files = { mri: mri.path, us: path, landmarks: landmarks ?? undefined, transform: registrations.at(0)?.path }
  return open(files, { name: found.id, stage, found, registrations })
}

export async function openDemo(): Promise<void> {
  await openFiles(await runJob('Making the demo', 'writeDemo', undefined), 'Synthetic demo, not a patient')
}
