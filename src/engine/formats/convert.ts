import { RESEARCH_NOTICE } from '../../core/assessment/assessment.ts'
import type { CaseFiles } from '../../core/cases/case-files.ts'
import { saysOwnCorrection } from '../../core/display/verdict-look.ts'
import { loadLandmarks } from '../cases/load-landmarks.ts'
import { directedTransform } from '../cases/directed-transform.ts'
import { protectInputs } from '../files/protect-inputs.ts'
import { OWN_CORRECTION_LABEL } from './own-correction.ts'
import { readAny, type AnyOptions } from './read-any.ts'
import { writeLandmarks } from './write-landmarks.ts'
import { imageLabel } from './write-options.ts'
import { writeTransform } from './write-transform.ts'
import { writeVolume } from './write-volume.ts'

/** Saves a volume, pairs of landmarks or a registration in the format that `output` names. Returns the warnings. */
export async function convert(
  input: string,
  output: string,
  options: AnyOptions & Pick<CaseFiles, 'transformDirection'>,
): Promise<readonly string[]> {
  await protectInputs([input], [output])
  const file = await readAny(input, options)
  const label = { description: RESEARCH_NOTICE }
  if (file.kind === 'transform') {
    const { usToMri, warnings } = await directedTransform(input, file, options.transformDirection)
    await writeTransform(output, usToMri, saysOwnCorrection(warnings) ? OWN_CORRECTION_LABEL : label)
    return warnings
  }
  if (file.kind === 'volume') await writeVolume(output, file.volume, imageLabel(file))
  else await writeLandmarks(output, (await loadLandmarks({ ...options, landmarks: input })).pairs, label)
  return file.warnings
}
