import { spacingMm } from '../../geometry/grid.ts'
import type { Volume, Voxels } from '../../geometry/volume.ts'
import { InputError } from '../../job/input-error.ts'
import type { CaseFiles } from '../case-files.ts'
import { fileName } from '../guess-roles.ts'
import type { Survey } from './survey.ts'

const MOST_LABELS = 16
const PLAUSIBLE_SPAN_MM = [5, 1500]
/** A sweep is a fan, so it leaves most of its box empty, and it is far smaller than a brain. */
const SWEEP = { mostFilled: 0.5, largestCm3: 700, shareOfMri: 0.8 }
const NAMES_ULTRASOUND = /(^|[^a-z])(i?us|ultrasound)([^a-z]|$)/i
const NAMES_MRI = /(^|[^a-z])(mri?|flair|t[12](w|c|ce|gd)?)([^a-z\d]|$)/i

/** Refuses an image with nothing to match, and warns of one that is probably not what was meant. */
export function slipsOfImage(path: string, { volume, distinctValues }: Survey): string[] {
  const warnings = []
  // The survey may have missed a small structure, so every voxel is asked before a word is said.
  const values = distinctValues > MOST_LABELS + 1 ? null : fewValuesOf(volume.voxels)
  if (values && values.length <= 1)
    throw new InputError(
      `${path}: The image is empty or constant: every voxel is ${values[0] ?? NaN}. Export it again.`,
    )
  if (values?.length === 2)
    throw new InputError(
      `${path}: It holds only the values ${values.join(' and ')}, so it is a mask. Give the image itself.`,
    )
  if (values)
    warnings.push(
      `${fileName(path)} holds only ${values.length} different values, like a mask or label map. Is it the image itself?`,
    )
  const spanMm = Math.max(...spacingMm(volume).map((mm, axis) => mm * volume.size[axis]))
  if (spanMm < PLAUSIBLE_SPAN_MM[0] || spanMm > PLAUSIBLE_SPAN_MM[1])
    warnings.push(
      `${fileName(path)} is ${Number(spanMm.toPrecision(3))} mm across. Its spacing may not be in millimetres.`,
    )
  return warnings
}

/** Null when there are too many for a label map. */
function fewValuesOf(voxels: Voxels): number[] | null {
  const values = new Set<number>()
  let previous = NaN
  for (let at = 0; at < voxels.length; at++) {
    if (voxels[at] === previous || Number.isNaN(voxels[at])) continue
    previous = voxels[at]
    if (values.add(previous).size > MOST_LABELS) return null
  }
  return [...values].toSorted((a, b) => a - b)
}

export function slipsOfPair(files: CaseFiles, mri: Survey, us: Survey): string[] {
  if (haveSameVoxels(mri.volume, us.volume)) {
    const same = 'The MRI and the ultrasound are the same image'
    if (mri.volume.voxelToRas.some((entry, at) => Math.abs(entry - us.volume.voxelToRas[at]) > 1e-4))
      return [`${same}, placed differently. Was the same file given twice?`]
    throw new InputError(`${files.us}: ${same}: the same file, or a copy of it, was given twice. Give one of each.`)
  }
  const swapped = 'The MRI and the ultrasound may be swapped'
  if (mri.filled < SWEEP.mostFilled && mri.filledCm3 < Math.min(SWEEP.largestCm3, SWEEP.shareOfMri * us.filledCm3))
    return [
      `${swapped}: the "MRI" is shaped like a sweep and covers ${Math.round(mri.filledCm3)} cm³, while the ` +
        `"ultrasound" covers ${Math.round(us.filledCm3)} cm³. Check which is which.`,
    ]
  const says = (path: string, kind: RegExp, other: RegExp): boolean =>
    kind.test(fileName(path)) && !other.test(fileName(path))
  return says(files.mri, NAMES_ULTRASOUND, NAMES_MRI) && says(files.us, NAMES_MRI, NAMES_ULTRASOUND)
    ? [`${swapped}, to judge by the names of their files. Check which is which.`]
    : []
}

function haveSameVoxels(a: Volume, b: Volume): boolean {
  if (a.size.join() !== b.size.join()) return false
  for (let at = 0; at < a.voxels.length; at++) if (!Object.is(a.voxels[at], b.voxels[at])) return false
  return true
}
