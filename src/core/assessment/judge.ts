import { slipsOfMeasuredErrors } from '../cases/slips/swapped-landmarks.ts'
import { millimetres } from '../display/words.ts'
import { invertTransform, pointMapper, type Transform } from '../geometry/transform.ts'
import { length } from '../geometry/vec3.ts'
import { measuredErrorVectors, type LandmarkPair } from '../landmarks/landmarks.ts'
import type { ErrorMap, Estimate, Judgement, LandmarkComparison } from './assessment.ts'
import { estimateAt } from './estimate-at.ts'
import { EFFECTS, NEXT_STEPS, type Finding } from './findings.ts'
import { judgeTargets } from './judge-targets.ts'
import { judgeVolume, type Summary } from './judge-volume.ts'
import { maskCoverage, sweepCoverage, type RegionOfInterest } from './region.ts'

export interface Criteria {
  readonly toleranceMm: number
  /** The registration that the estimate was made for. */
  readonly usToMri: Transform
  readonly landmarks?: readonly LandmarkPair[]
  readonly region?: RegionOfInterest
}

/** How well experts place a landmark. */
const LANDMARK_NOISE_MM = 1.3

export function judge({ map, doubts }: Estimate, criteria: Criteria): Judgement {
  const { toleranceMm, usToMri, landmarks: pairs = [] } = criteria
  const summaries = judgeRegion(map, criteria)
  const landmarks = measuredErrorVectors(pairs, usToMri).map((measuredVectorMm, n) => ({
    label: pairs[n].label,
    measuredMm: length(measuredVectorMm),
    measuredVectorMm,
    estimate: estimateAt(map, pairs[n].us),
  }))
  const findings = [
    ...summaries.flatMap((summary) => summary.findings),
    ...doubts.map((reason): Finding => ({ effect: 'contradicted', reason })),
    ...landmarkFindings(landmarks, toleranceMm),
    ...slipsOfMeasuredErrors(landmarks).map((reason): Finding => ({ effect: 'contradicted', reason })),
  ]
  const gravest = EFFECTS.find((effect) => findings.some((finding) => finding.effect === effect))!
  const decided = gravest === 'within' || gravest === 'exceeds'
  const [{ coverage, overall, partsBeyond }] = summaries
  return {
    verdict: decided ? gravest : 'indeterminate',
    cause: decided ? null : gravest,
    toleranceMm,
    coverage,
    overall,
    partsBeyond,
    landmarks,
    reasons: findings.map(({ reason }) => reason),
    nextStep: findings.find(({ effect, nextStep }) => effect === gravest && nextStep)?.nextStep ?? NEXT_STEPS[gravest],
  }
}

function judgeRegion(map: ErrorMap, { toleranceMm, usToMri, region = {} }: Criteria): Summary[] {
  const { mask, marginMm = 0, targets = [] } = region
  const summaries: Summary[] = []
  if (mask) {
    const name = marginMm > 0 ? `the mask and its ${marginMm} mm margin` : 'the mask'
    summaries.push(judgeVolume(map, maskCoverage(map, mask, marginMm, usToMri), name, toleranceMm))
  }
  if (targets.length > 0) {
    const mriToUs = pointMapper(invertTransform(usToMri))
    summaries.push(
      judgeTargets(
        map,
        targets.map(({ label, ras }) => ({ label, us: mriToUs(ras) })),
        toleranceMm,
      ),
    )
  }
  return summaries.length > 0 ? summaries : [judgeVolume(map, sweepCoverage(map), 'the sweep', toleranceMm)]
}

/** Landmarks can withdraw a `within`, and never grant one: a few points say nothing of the space between them. */
function landmarkFindings(landmarks: readonly LandmarkComparison[], toleranceMm: number): Finding[] {
  if (landmarks.length === 0) return []
  const errors = landmarks.map(({ measuredMm }) => measuredMm)
  const meanMm = errors.reduce((sum, error) => sum + error) / errors.length
  const worstMm = errors.reduce((most, error) => Math.max(most, error))
  const contradicts = !(meanMm <= toleranceMm && worstMm <= toleranceMm + LANDMARK_NOISE_MM)
  const measured =
    errors.length === 1
      ? `The landmark measures an error of ${millimetres(meanMm)}`
      : `The ${errors.length} landmarks measure a mean error of ${millimetres(meanMm)}, and at worst ${millimetres(worstMm)}`
  return [
    {
      effect: contradicts ? 'contradicted' : 'within',
      reason: `${measured}${contradicts ? ', which is beyond the tolerance' : ''}.`,
      nextStep: contradicts
        ? 'Check the landmarks. If they are placed rightly, believe them and correct the registration.'
        : undefined,
    },
  ]
}
