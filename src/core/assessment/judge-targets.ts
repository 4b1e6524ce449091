import { intervalInWords, millimetres } from '../display/words.ts'
import { nearestIndex } from '../geometry/grid.ts'
import type { Vec3 } from '../geometry/vec3.ts'
import { Evidence, EVIDENCE_WORDS, type ErrorMap } from './assessment.ts'
import { estimateAt, evidenceAt } from './estimate-at.ts'
import type { Finding } from './findings.ts'
import { effectOf, type Summary } from './judge-volume.ts'
import { regionError } from './parts.ts'

const EFFECT_WORDS = { within: 'within', exceeds: 'beyond', borderline: 'on both sides of' }

/** Judges each target on its own: one that is off, or has no evidence, is not made up for by the others. */
export function judgeTargets(
  map: ErrorMap,
  targets: readonly { label: string; us: Vec3 }[],
  toleranceMm: number,
): Summary {
  const supported = targets
    .filter(({ us }) => evidenceAt(map, us) === Evidence.supported)
    .map(({ us }) => nearestIndex(map, us)!)
  const overall = supported.length > 0 ? regionError(map, supported) : null
  const share = `${supported.length} of ${targets.length}`
  const summary = overall
    ? `The mean error is ${millimetres(overall.meanErrorMm)} (${intervalInWords(overall.boundsMm)}) at the targets that have evidence: ${share}.`
    : `The images give evidence at ${share} targets, so their mean error and bounds are unknown.`
  const findings = targets.map(({ label, us }, n): Finding => {
    const name = label ? `Target “${label}”` : `Target ${n + 1}`
    const { errorMm, intervalMm } = estimateAt(map, us)
    if (errorMm === null || !intervalMm)
      return { effect: 'lacks-evidence', reason: `${name} has no evidence: ${EVIDENCE_WORDS[evidenceAt(map, us)]}.` }
    const effect = effectOf(intervalMm, toleranceMm)
    return {
      effect,
      reason: `${name} is off by ${millimetres(errorMm)} (${intervalInWords(intervalMm)}), ${EFFECT_WORDS[effect]} the tolerance of ${toleranceMm} mm.`,
    }
  })
  return {
    coverage: supported.length / targets.length,
    overall,
    partsBeyond: [],
    findings: [{ effect: 'within', reason: summary }, ...findings],
  }
}
