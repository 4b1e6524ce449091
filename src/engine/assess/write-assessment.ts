import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { Assessment } from '../../core/assessment/assessment.ts'
import type { LoadedCase } from '../../core/cases/loaded-case.ts'
import type { Vec3 } from '../../core/geometry/vec3.ts'
import type { Voxels } from '../../core/geometry/volume.ts'
import { aboutFile } from '../files/about-file.ts'
import { protectInputs } from '../files/protect-inputs.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { labelOf } from '../formats/marks.ts'
import { writeTransform } from '../formats/write-transform.ts'
import { writeVectorField, writeVolume } from '../formats/write-volume.ts'
import { renderAssessmentReport, type ReportOptions } from '../report/assessment-report.ts'
import { assessmentJson, type AssessmentJson } from './assessment-json.ts'

export const OUTPUT_NAMES = {
  json: 'assessment.json',
  report: 'report.html',
  error: 'error.nii.gz',
  uncertainty: 'uncertainty.nii.gz',
  lower: 'lower-bound.nii.gz',
  upper: 'upper-bound.nii.gz',
  evidence: 'evidence.nii.gz',
  displacement: 'displacement.nii.gz',
  correction: 'correction.tfm',
}

export interface OutputOptions extends ReportOptions {
  /** Points of the ultrasound at which to list the estimate. */
  readonly at?: readonly Vec3[]
}

export function protectFromAssessment(folder: string, inputs: readonly (string | undefined)[]): Promise<void> {
  return protectInputs(
    inputs.filter((path) => path !== undefined),
    Object.values(OUTPUT_NAMES).map((name) => join(folder, name)),
  )
}

export async function writeAssessment(
  folder: string,
  loaded: LoadedCase,
  assessment: Assessment,
  options: OutputOptions = {},
): Promise<AssessmentJson> {
  const { map, correctedUsToMri } = assessment.estimate
  const { size, voxelToRas, vectorMm } = map
  const path = (output: keyof typeof OUTPUT_NAMES): string => join(folder, OUTPUT_NAMES[output])
  const [notice, ownCorrection] = [labelOf({}), labelOf({ ownCorrection: true })]
  const writeLayer = (output: keyof typeof OUTPUT_NAMES, voxels: Voxels): Promise<void> =>
    writeVolume(path(output), { size, voxelToRas, voxels }, notice)
  // An earlier run's file would pass for this one's.
  const remove = (output: keyof typeof OUTPUT_NAMES): Promise<void> =>
    aboutFile(path(output), () => rm(path(output), { force: true }))

  await protectFromAssessment(folder, Object.values(loaded.files))
  // The summary goes first and returns last, so a folder that has one is complete.
  await remove('json')
  await Promise.all([
    writeLayer('error', map.errorMm),
    writeLayer('uncertainty', map.uncertaintyMm),
    writeLayer('lower', map.lowerMm),
    writeLayer('upper', map.upperMm),
    writeLayer('evidence', map.evidence),
    vectorMm
      ? writeVectorField(path('displacement'), { size, voxelToRas, vectors: vectorMm }, ownCorrection)
      : remove('displacement'),
    correctedUsToMri ? writeTransform(path('correction'), correctedUsToMri, ownCorrection) : remove('correction'),
    renderAssessmentReport(loaded, assessment, options).then((report) => writeAtomically(path('report'), report)),
  ])
  const json = assessmentJson(assessment, loaded.warnings, options.at ?? [])
  await writeAtomically(path('json'), `${JSON.stringify(json, null, 1)}\n`)
  return json
}
