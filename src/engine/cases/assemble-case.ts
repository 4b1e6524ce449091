import { STAGES } from '../../core/cases/choices.ts'
import type { FoundCase, SkippedCase } from '../../core/cases/found-case.ts'

/** FLAIR shows a tumour's edge best, and RESECT's landmarks were placed on it. */
const CONTRASTS = ['FLAIR', 'T1', 'T2']

function rank(contrast: string | null): number {
  const place = CONTRASTS.indexOf(contrast ?? '')
  return place < 0 ? CONTRASTS.length : place
}

/** Puts a case's files in order of preference, or says which it lacks. */
export function assembleCase(parts: FoundCase): FoundCase | SkippedCase {
  const lacking = [parts.mris.length === 0 && 'no MRI', parts.sweeps.length === 0 && 'no ultrasound'].filter(Boolean)
  if (lacking.length > 0) return { id: parts.id, reason: `It has ${lacking.join(' and ')}.` }
  const mris = parts.mris.toSorted((a, b) => rank(a.contrast) - rank(b.contrast))
  const { contrast } = mris[0]
  const fallback = contrast && contrast !== 'FLAIR' ? [`There is no FLAIR, so the ${contrast} is used.`] : []
  if (fallback.length > 0 && parts.collection.endsWith('RESECT'))
    fallback.push('The landmarks were placed on the FLAIR, and this MRI may sit a little off them.')
  const sweeps = parts.sweeps.toSorted((a, b) => STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage))
  return { ...parts, mris, sweeps, notes: [...fallback, ...parts.notes] }
}
