import type { CaseWork, Registration, Sweep } from '../../core/work/case-work.ts'
import { usedLandmarks } from '../../core/work/edit-work.ts'
import type { Hashes } from '../../core/work/work-sources.ts'
import { fingerprint } from './packed-json.ts'

/** One registration of one sweep, with the hashes that the files had when they were read. */
export interface Subject {
  readonly work: CaseWork
  readonly hashes: Hashes
  readonly sweep: Sweep
  readonly registration: Registration
}

/** A fingerprint of what an estimate depends on. */
export function inputsOf({ work: { mri }, hashes, sweep: { us }, registration }: Subject): string {
  return fingerprint([hashes[mri.path], mri.series, hashes[us.path], us.series, registration.usToMri])
}

/** A fingerprint of what a verdict depends on. Names and locks are no part of it. */
export function basisOf(subject: Subject): string {
  const { toleranceMm, targets, mask, marginMm } = subject.work
  const landmarks = usedLandmarks(subject.sweep).map(({ mri, us }) => [mri, us])
  const region = (targets.length > 0 || mask) && [
    targets.map(({ ras }) => ras),
    mask && subject.hashes[mask.path],
    marginMm,
  ]
  return fingerprint([inputsOf(subject), toleranceMm, landmarks, region ?? null])
}

/** The name under which its results are kept. */
export const slotOf = ({ sweep, registration }: Subject): string =>
  fingerprint([sweep.id, registration.id]).slice(0, 16)
