import { z } from 'zod'
import { DEFAULT_TOLERANCE_MM } from '../core/assessment/assessment.ts'
import { DEVICES, ESTIMATORS } from '../core/assessment/estimators.ts'
import { CaseFiles } from '../core/cases/case-files.ts'
import { assessFiles, type AssessOptions as EngineOptions } from '../engine/assess/assess-files.ts'
import type { AssessmentJson } from '../engine/assess/assessment-json.ts'
import { createJob } from '../engine/compute/create-job.ts'
import { checked, path, type Control } from './control.ts'

const optionsSchema = z.strictObject({
  out: path,
  toleranceMm: z.number().positive().default(DEFAULT_TOLERANCE_MM),
  at: path.optional(),
  roi: z.array(path).optional(),
  marginMm: z.number().nonnegative().optional(),
  estimator: z.enum(ESTIMATORS).optional(),
  model: path.optional(),
  calibration: path.optional(),
  device: z.enum(DEVICES).optional(),
  includeIdentifiers: z.boolean().optional(),
})

export interface AssessOptions extends Control, Partial<Pick<EngineOptions, keyof typeof optionsSchema.shape>> {
  /** The folder for the maps, the report and `assessment.json`. */
  readonly out: string
}

/** Estimates where and how far a case's MRI disagrees with its ultrasound, as `shiftscope assess` does. */
export async function assess(files: CaseFiles, options: AssessOptions): Promise<AssessmentJson> {
  const { signal, onProgress, ...settings } = { ...options }
  return assessFiles(
    checked('assess', CaseFiles.strict(), files),
    checked('assess', optionsSchema, settings),
    createJob({ signal, onProgress }),
  )
}
