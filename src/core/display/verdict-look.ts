import type { Judgement } from '../assessment/assessment.ts'
import type { Outcome } from '../library/case-status.ts'
import type { Review, Stage } from '../work/case-work.ts'

/** Blue, vermilion and amber stay apart for colour-blind readers, and each has its own sign besides. */
export const VERDICT_LOOK: Record<Judgement['verdict'], { title: string; sign: string; colour: string }> = {
  within: { title: 'Within tolerance', sign: '✓', colour: '#0067a5' },
  exceeds: { title: 'Exceeds tolerance', sign: '✕', colour: '#b93c00' },
  indeterminate: { title: 'Indeterminate', sign: '?', colour: '#856000' },
}

export const CAUSE_WORDS: Record<NonNullable<Judgement['cause']>, string> = {
  borderline: 'borderline',
  'lacks-evidence': 'lacks evidence',
  contradicted: 'contradicted',
}

export function verdictInCapitals({ verdict, cause }: Pick<Judgement, 'verdict' | 'cause'>): string {
  return `${VERDICT_LOOK[verdict].title.toUpperCase()}${cause ? `: ${CAUSE_WORDS[cause]}` : ''}`
}

export const ESTIMATOR_WORDS = { matching: 'Matching', 'focal-error-net': 'FocalErrorNet' } as const

export function estimatorInWords({ estimator, variant }: Pick<Outcome, 'estimator' | 'variant'>): string {
  return estimator === 'matching'
    ? `${ESTIMATOR_WORDS.matching}${variant ? ', site calibration' : ''}`
    : `${ESTIMATOR_WORDS['focal-error-net']}${variant ? ', own model' : ''}`
}

export const DECISION_WORDS: Record<Review['decision'], string> = {
  accept: 'Accepted',
  reject: 'Rejected',
  unsure: 'Unsure',
}

export const STAGE_WORDS: Record<Stage, string> = {
  before: 'Before resection',
  during: 'During resection',
  after: 'After resection',
}

export const LATER_STAGE_WARNING =
  'Sweeps taken during or after resection are not validated on real data: a cavity has no counterpart in the MRI.'

export const OWN_CORRECTION_WARNING =
  'This registration comes from Shiftscope’s own correction, so its residual is no independent evidence. Check it with landmarks.'

export const saysOwnCorrection = (warnings: readonly string[]): boolean =>
  warnings.some((warning) => warning.endsWith(OWN_CORRECTION_WARNING))

export const LANDMARK_FIT_WARNING =
  'This registration was fitted to the landmarks, so their error is a residual and no independent check.'

/** What a reviewer was looking at. */
export function reviewedInWords({ sweepName, registrationName, verdict, toleranceMm }: Review): string {
  const outcome = verdict ? `${VERDICT_LOOK[verdict].title.toLowerCase()} (${toleranceMm} mm)` : 'not assessed'
  return `${sweepName}, ${registrationName}: ${outcome}`
}
