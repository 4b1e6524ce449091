import type { CaseStatus, RegistrationStatus } from '../../core/library/case-status.ts'
import { judgeWork } from '../../core/work/judge-work.ts'
import type { CaseWork } from '../../core/work/case-work.ts'
import { descendsFrom, rootOf } from '../../core/work/edit-work.ts'
import { reviewHolds } from '../../core/work/review-holds.ts'
import { changedSources, type Hashes } from '../../core/work/work-sources.ts'
import { basisOf, type Subject } from './basis.ts'
import { readEstimate } from './estimates.ts'
import { readResult, readMask, writeResult, type SavedResult } from './results.ts'
import type { WorkPlace } from './work-place.ts'

/** A saved estimate outlives a change of tolerance, landmarks or targets, and only needs to be judged again. */
async function currentResult(place: WorkPlace, subject: Subject): Promise<SavedResult | null> {
  const result = readResult(place, subject)
  if (result && !result.stale) return result
  const saved = readEstimate(place, subject)
  const { mask } = subject.work
  if (!saved || (mask && !(mask.path in subject.hashes))) return result
  return writeResult(place, subject, judgeWork(subject, saved.estimate, await readMask(subject)), saved.method)
}

async function registrationStatus(place: WorkPlace, subject: Subject): Promise<RegistrationStatus> {
  const { work, sweep, registration } = subject
  const result = await currentResult(place, subject)
  const basis = basisOf(subject)
  const own = work.reviews.filter(
    ({ sweepId, registrationId }) => sweepId === sweep.id && registrationId === registration.id,
  )
  const verdict = result && !result.stale ? result.outcome.verdict : undefined
  const holding = work.reviews.findLast((other) => reviewHolds(other, basis, verdict))
  const review = holding ?? own.at(-1)
  return {
    id: registration.id,
    name: registration.name,
    rootPath: rootOf(sweep, registration).file?.path ?? null,
    corrected: registration.origin !== 'header' && !registration.file,
    fittedToLandmarks: descendsFrom(sweep, registration, 'landmark-fit'),
    ownCorrection: descendsFrom(sweep, registration, 'own-estimate'),
    outcome: result?.outcome ?? null,
    stale: result?.stale ?? false,
    review: review
      ? { decision: review.decision, reviewer: review.reviewer, time: review.time, outdated: !holding }
      : null,
    basis,
  }
}

export async function workStatus(place: WorkPlace, work: CaseWork, hashes: Hashes): Promise<CaseStatus> {
  const sweeps: CaseStatus['sweeps'] = []
  for (const sweep of work.sweeps) {
    const registrations: RegistrationStatus[] = []
    for (const registration of sweep.registrations)
      registrations.push(await registrationStatus(place, { work, hashes, sweep, registration }))
    const { id, name, stage, us, activeRegistrationId } = sweep
    const landmarksImported = sweep.importedLandmarks !== undefined
    sweeps.push({ id, name, stage, usPath: us.path, landmarksImported, activeRegistrationId, registrations })
  }
  return { sourceChanged: changedSources(work, hashes).length > 0, sweeps }
}
