import manifest from '#package' with { type: 'json' }
import { RESEARCH_NOTICE } from '../../core/assessment/assessment.ts'
import {
  fitModelError,
  leaveOnePatientOut,
  type HeldOutPatient,
  type Observation,
} from '../../core/assessment/calibrate.ts'
import { estimateAt } from '../../core/assessment/estimate-at.ts'
import type { CaseFiles } from '../../core/cases/case-files.ts'
import { foundPaths, type SkippedCase } from '../../core/cases/found-case.ts'
import { length } from '../../core/geometry/vec3.ts'
import { InputError } from '../../core/job/input-error.ts'
import { partOf, type Job } from '../../core/job/job.ts'
import { measuredErrorVectors } from '../../core/landmarks/landmarks.ts'
import { estimateByMatching } from '../../core/matching/estimate-by-matching.ts'
import { findCases } from '../cases/find-cases.ts'
import { loadCase } from '../cases/load-case.ts'
import { writeJson } from '../files/json-file.ts'
import { protectInputs } from '../files/protect-inputs.ts'

export interface Calibration {
  readonly formatVersion: 1
  readonly shiftscopeVersion: string
  readonly notice: string
  readonly modelErrorMm: number
  readonly heldOut: readonly HeldOutPatient[]
  readonly skipped: readonly SkippedCase[]
  readonly warnings: readonly string[]
}

const FEW_PATIENTS = 10

/** Refits the matcher's own error on a site's cases with landmarks, and writes the result to `out`. */
export async function calibrateSite(
  dataset: string,
  out: string,
  options: Pick<CaseFiles, 'landmarkSpace' | 'landmarkOrder'>,
  job: Job,
): Promise<Calibration> {
  const found = await findCases(dataset)
  await protectInputs([dataset, ...found.cases.flatMap(foundPaths)], [out])
  const skipped = [...found.skipped]
  const warnings: string[] = []
  const observations: Observation[] = []
  for (const [n, { id, patient, mris, sweeps }] of found.cases.entries()) {
    const sweep = sweeps.find(({ landmarks }) => landmarks !== null)
    try {
      if (!sweep?.landmarks) throw new InputError('It has no landmarks.')
      const part = partOf(job, n / found.cases.length, (n + 1) / found.cases.length)
      const loaded = await loadCase(
        { ...options, mri: mris[0].path, us: sweep.path, landmarks: sweep.landmarks },
        partOf(part, 0, 0.2),
      )
      const { map } = await estimateByMatching(loaded, partOf(part, 0.2, 1))
      const answered = measuredErrorVectors(loaded.landmarks, loaded.usToMri).flatMap((vector, pair): Observation[] => {
        const { errorMm, uncertaintyPartsMm } = estimateAt(map, loaded.landmarks[pair].us)
        return errorMm === null || !uncertaintyPartsMm
          ? []
          : [{ patient, measuredMm: length(vector), estimatedMm: errorMm, imagesMm: uncertaintyPartsMm.images }]
      })
      if (answered.length === 0) throw new InputError('The images give no evidence at any of its landmarks.')
      observations.push(...answered)
      warnings.push(...loaded.warnings)
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      skipped.push({ id, reason: error.message })
    }
  }

  const patients = new Set(observations.map(({ patient }) => patient)).size
  if (patients < 2) {
    const reasons = skipped.slice(0, 5).map(({ id, reason }) => `\n${id}: ${reason}`)
    throw new InputError(
      `${dataset}: Calibration needs two or more patients with landmarks, and found ${patients}.${reasons.join('')}`,
    )
  }
  if (patients < FEW_PATIENTS)
    warnings.push(`${patients} patients are few: the next one may well fall outside these intervals.`)
  const calibration: Calibration = {
    formatVersion: 1,
    shiftscopeVersion: manifest.version,
    notice: RESEARCH_NOTICE,
    modelErrorMm: fitModelError(observations),
    heldOut: leaveOnePatientOut(observations),
    skipped,
    warnings,
  }
  await writeJson(out, calibration)
  return calibration
}
