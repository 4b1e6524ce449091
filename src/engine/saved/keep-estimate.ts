import type { Estimate } from '../../core/assessment/assessment.ts'
import { judgeWork } from '../../core/work/judge-work.ts'
import type { Subject } from './basis.ts'
import { writeEstimate } from './estimates.ts'
import { readMask, writeResult } from './results.ts'
import type { WorkPlace } from './work-place.ts'

/** Saves an estimate, and its outcome for the work as it stands. */
export async function keepEstimate(
  place: WorkPlace,
  subject: Subject,
  estimate: Estimate,
  method: string,
): Promise<void> {
  await writeEstimate(place, subject, { estimate, method })
  await writeResult(place, subject, judgeWork(subject, estimate, await readMask(subject)), method)
}
