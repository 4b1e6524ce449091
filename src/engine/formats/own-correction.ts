import { RESEARCH_NOTICE } from '../../core/assessment/assessment.ts'
import { OWN_CORRECTION_WARNING } from '../../core/display/verdict-look.ts'
import type { WriteOptions } from './write-options.ts'

const MARK = 'Estimated from the images by Shiftscope.'

/** Marks a text transform, so that its residual is not taken for evidence when it comes back for review. */
export const OWN_CORRECTION_LABEL: WriteOptions = { description: `${MARK} ${RESEARCH_NOTICE}` }

export const ownCorrectionWarnings = (text: string): string[] => (text.includes(MARK) ? [OWN_CORRECTION_WARNING] : [])
