import type { Assessment, Estimate } from '../assessment/assessment.ts'
import { judge } from '../assessment/judge.ts'
import type { Volume } from '../geometry/volume.ts'
import type { CaseWork, Registration, Sweep } from './case-work.ts'
import { usedLandmarks } from './edit-work.ts'

/** Judges a registration's estimate by the work's tolerance, landmarks, targets and mask. */
export function judgeWork(
  { work, sweep, registration }: { work: CaseWork; sweep: Sweep; registration: Registration },
  estimate: Estimate,
  mask?: Volume,
): Assessment {
  const { toleranceMm, targets, marginMm } = work
  const criteria = {
    toleranceMm,
    usToMri: registration.usToMri,
    landmarks: usedLandmarks(sweep),
    region: { targets, mask, marginMm },
  }
  return { estimate, judgement: judge(estimate, criteria) }
}
