import type { CaseFiles } from '../../core/cases/case-files.ts'
import { saysOwnCorrection } from '../../core/display/verdict-look.ts'
import { loadLandmarks } from '../cases/load-landmarks.ts'
import { directedTransform } from '../cases/directed-transform.ts'
import { protectInputs } from '../files/protect-inputs.ts'
import { labelOf } from './marks.ts'
import { readAny, type AnyOptions } from './read-any.ts'
import { writeLandmarks } from './write-landmarks.ts'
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
  const synthetic = file.kind === 'volume' && file.synthetic
  const label = labelOf({ synthetic, ownCorrection: saysOwnCorrection(file.warnings) })
  if (file.kind === 'transform') {
    const { usToMri, warnings } = await directedTransform(input, file, options.transformDirection)
    await writeTransform(output, usToMri, label)
    return warnings
  }
  if (file.kind === 'volume') await writeVolume(output, file.volume, label)
  else await writeLandmarks(output, (await loadLandmarks({ ...options, landmarks: input })).pairs, label)
  return file.warnings
}
