import { join } from 'node:path'
import { InputError } from '../../core/job/input-error.ts'
import type { Job } from '../../core/job/job.ts'
import { MOST_INDEPENDENT } from '../../core/speckle/network/inputs.ts'
import { FEWEST_SAMPLES } from '../../core/speckle/signal/frame.ts'
import { runStudy, type NoiseLevel, type Study, type StudySettings } from '../../core/speckle/study/study.ts'
import { writeJson } from '../files/json-file.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { readSpeckleModel } from './model-file.ts'
import { studyReport } from './study-report.ts'

export interface StudySummary extends Omit<Study, 'levels'> {
  readonly levels: Omit<NoiseLevel, 'cells'>[]
  readonly report: string
}

/** Writes report.html, and every figure behind it as study.json. */
export async function reproduceStudy(
  { out, model: modelPath, samples, noise, seed }: StudySettings & { readonly out: string; readonly model?: string },
  job: Job,
): Promise<StudySummary> {
  if (samples < FEWEST_SAMPLES || samples > MOST_INDEPENDENT)
    throw new InputError(`--samples must be from ${FEWEST_SAMPLES} to ${MOST_INDEPENDENT}.`)
  const model = await readSpeckleModel(modelPath)
  const study = await runStudy({ samples, noise, seed }, model, job)
  const report = join(out, 'report.html')
  await writeAtomically(report, studyReport(study, model.card.name))
  await writeJson(join(out, 'study.json'), { version: 1, ...study })
  return {
    ...study,
    levels: study.levels.map(({ snrDb, correlations, accuracy, xuRmse }) => ({
      snrDb,
      correlations,
      accuracy,
      xuRmse,
    })),
    report,
  }
}
