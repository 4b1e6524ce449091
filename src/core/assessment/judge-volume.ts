import { intervalInWords, millimetres, percent } from '../display/words.ts'
import { Evidence, EVIDENCE_WORDS, type ErrorMap, type RegionError } from './assessment.ts'
import type { Finding } from './findings.ts'
import { connectedParts, regionError } from './parts.ts'
import type { Coverage } from './region.ts'

const LEAST_COVERAGE = 0.8
/** A local deformation can rise above the mean error by as little as this share of its true height. */
const LEAST_SHARE_SEEN = 0.4

const CURES: Partial<Record<Evidence, string>> = {
  [Evidence.outsideSweep]: 'Take a sweep that covers the whole region.',
  [Evidence.noSignal]:
    'Check the probe’s contact and the gain, and sweep again from a direction that avoids the shadow.',
  [Evidence.noMri]: 'Use an MRI that covers the sweep, and check that both images are in the same frame.',
}

export interface Summary {
  readonly coverage: number
  readonly overall: RegionError | null
  readonly partsBeyond: readonly RegionError[]
  /** The first gives the mean error, its bounds and the share covered. */
  readonly findings: readonly Finding[]
}

/** Judges the sweep or a mask, which `name` names in a sentence. */
export function judgeVolume(
  map: ErrorMap,
  { supported, missing }: Coverage,
  name: string,
  toleranceMm: number,
): Summary {
  const total = Object.values(missing).reduce((sum, count) => sum + count, supported.length)
  const coverage = supported.length / total || 0
  const overall = supported.length > 0 ? regionError(map, supported) : null
  const partsBeyond = connectedParts(
    map,
    supported.filter((index) => map.lowerMm[index] > toleranceMm),
  )
  const findings: Finding[] = []

  if (overall) {
    const { meanErrorMm, boundsMm } = overall
    findings.push(
      {
        effect: 'within',
        reason: `The mean error is ${millimetres(meanErrorMm)} (${intervalInWords(boundsMm)}) over the ${percent(coverage)} of ${name} that has evidence.`,
      },
      meanFinding(overall, toleranceMm),
    )
  } else {
    findings.push({
      effect: 'within',
      reason: `The images give evidence over 0% of ${name}, so its mean error and bounds are unknown.`,
    })
  }

  const [worst] = partsBeyond
  if (worst && !findings.some(({ effect }) => effect === 'exceeds')) {
    findings.push({
      effect: 'exceeds',
      reason: `${partInWords(worst)}, beyond the tolerance.`,
    })
  }

  // Not shown to be beyond the tolerance, but it could well be.
  if (overall && findings.every(({ effect }) => effect === 'within')) {
    const limitMm = overall.meanErrorMm + LEAST_SHARE_SEEN * (toleranceMm - overall.meanErrorMm)
    const [doubtful] = connectedParts(
      map,
      supported.filter((index) => map.errorMm[index] > limitMm),
    )
    if (doubtful)
      findings.push({
        effect: 'borderline',
        reason: `${partInWords(doubtful)}, which may be beyond the tolerance: a local deformation is often underestimated.`,
      })
  }

  if (coverage < LEAST_COVERAGE) {
    const gaps = Object.values(Evidence)
      .filter((evidence) => missing[evidence] >= total / 100 && total > 0)
      .toSorted((a, b) => missing[b] - missing[a])
    const shares = gaps.map((evidence) => `; ${percent(missing[evidence] / total)}: ${EVIDENCE_WORDS[evidence]}`)
    findings.push({
      effect: 'lacks-evidence',
      reason: `Evidence is needed over ${percent(LEAST_COVERAGE)} of ${name} to show that it is within tolerance${shares.join('')}.`,
      nextStep: CURES[gaps[0]],
    })
  }
  return { coverage, overall, partsBeyond, findings }
}

const partInWords = ({ volumeCm3, meanErrorMm, boundsMm }: RegionError): string =>
  `A part of ${volumeCm3.toFixed(1)} cm³ is off by ${millimetres(meanErrorMm)} (${intervalInWords(boundsMm)})`

/** Compares an interval with the tolerance. */
export function effectOf(
  [lowerMm, upperMm]: readonly [number, number],
  toleranceMm: number,
): 'within' | 'exceeds' | 'borderline' {
  if (lowerMm > toleranceMm) return 'exceeds'
  return upperMm < toleranceMm ? 'within' : 'borderline'
}

function meanFinding({ boundsMm }: RegionError, toleranceMm: number): Finding {
  const effect = effectOf(boundsMm, toleranceMm)
  const tolerance = `the tolerance of ${toleranceMm} mm`
  const reason = {
    exceeds: `Even its lower bound is over ${tolerance}.`,
    within: `Its upper bound, which includes the estimator’s own error, is under ${tolerance}.`,
    borderline: `Its bounds lie on both sides of ${tolerance}.`,
  }[effect]
  return { effect, reason }
}
