/** One thing that bears on the verdict. The verdict is the gravest `effect` among all findings. */
export interface Finding {
  readonly effect: (typeof EFFECTS)[number]
  readonly reason: string
  /** What to do, when this finding decides the verdict and the usual advice doesn't fit. */
  readonly nextStep?: string
}

/** Gravest first. */
export const EFFECTS = ['exceeds', 'lacks-evidence', 'contradicted', 'borderline', 'within'] as const

export const NEXT_STEPS: Record<Finding['effect'], string> = {
  exceeds:
    'Do not navigate by this registration where it is off. Correct it, then check the correction with landmarks.',
  'lacks-evidence':
    'Take another sweep that shows sulci or the tumour’s edge across the region, or measure the error with landmarks.',
  contradicted: 'Resolve the contradiction before you rely on this registration.',
  borderline: 'Measure the error with landmarks where it matters, or correct the registration and check it with them.',
  within: 'Carry on, and take a new sweep whenever the brain may have shifted.',
}
