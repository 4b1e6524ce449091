// What a written file says of its origin, so that it is known again when it comes back for review.
import { RESEARCH_NOTICE } from '../../core/assessment/assessment.ts'
import { SYNTHETIC_LABEL } from '../../core/cases/loaded-case.ts'
import { OWN_CORRECTION_WARNING } from '../../core/display/verdict-look.ts'
import type { WriteOptions } from './write-options.ts'

/** Short enough to leave room for the notice in a NIfTI header. */
const OWN_CORRECTION_MARK = 'Shiftscope estimate.'

interface Marks {
  /** It is made from a simulated image. */
  readonly synthetic?: boolean
  /** It holds the matcher's correction, or was moved by it, so its residual is no evidence. */
  readonly ownCorrection?: boolean
}

export function labelOf({ synthetic, ownCorrection }: Marks): WriteOptions {
  const notice = synthetic ? SYNTHETIC_LABEL : RESEARCH_NOTICE
  return { description: ownCorrection ? `${OWN_CORRECTION_MARK} ${notice}` : notice }
}

export const saysSynthetic = (description = ''): boolean => description.includes(SYNTHETIC_LABEL)

export const ownCorrectionWarnings = (description = ''): string[] =>
  description.includes(OWN_CORRECTION_MARK) ? [OWN_CORRECTION_WARNING] : []
