import type { EstimatorOptions } from '../../core/assessment/estimators.ts'
import { judge } from '../../core/assessment/judge.ts'
import type { CaseFiles } from '../../core/cases/case-files.ts'
import { guessStage } from '../../core/work/fresh-work.ts'
import { LATER_STAGE_WARNING } from '../../core/display/verdict-look.ts'
import { checkpoint, partOf, type Job } from '../../core/job/job.ts'
import { loadCase } from '../cases/load-case.ts'
import { readLandmarks } from '../formats/read-landmarks.ts'
import type { ReportOptions } from '../report/assessment-report.ts'
import type { AssessmentJson } from './assessment-json.ts'
import { estimateError } from './estimate-error.ts'
import { readRegion } from './read-region.ts'
import { protectFromAssessment, writeAssessment } from './write-assessment.ts'

export interface AssessOptions extends EstimatorOptions, ReportOptions {
  readonly out: string
  readonly toleranceMm: number
  /** A file of points at which to list the estimate. Of pairs, the ultrasound's are taken. */
  readonly at?: string
  /** Files of targets, and at most one mask. */
  readonly roi?: readonly string[]
  readonly marginMm?: number
}

/** From files to a folder of results. */
export async function assessFiles(files: CaseFiles, options: AssessOptions, job: Job): Promise<AssessmentJson> {
  const { out, toleranceMm, roi = [], marginMm, stage = guessStage(files.us) } = options
  await protectFromAssessment(out, [...Object.values(files), options.at, options.model, options.calibration, ...roi])
  const at = options.at === undefined ? undefined : await readLandmarks(options.at, files)
  const { region, warnings } = await readRegion(roi, marginMm, files)
  const loaded = await loadCase(files, partOf(job, 0, 0.25))
  const estimate = await estimateError(loaded, options, partOf(job, 0.25, 0.85))
  const judgement = judge(estimate, { toleranceMm, usToMri: loaded.usToMri, landmarks: loaded.landmarks, region })

  checkpoint(job, 'Writing the results', 0.85)
  const ofStage = stage === 'before' ? [] : [LATER_STAGE_WARNING]
  const allWarnings = [...new Set([...ofStage, ...loaded.warnings, ...warnings, ...(at?.warnings ?? [])])]
  return writeAssessment(
    out,
    { ...loaded, warnings: allWarnings },
    { estimate, judgement },
    { ...options, region, at: at?.points2 ?? at?.points },
  )
}
