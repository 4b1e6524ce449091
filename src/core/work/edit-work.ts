import { DEFAULT_MARGIN_MM, DEFAULT_TOLERANCE_MM } from '../assessment/assessment.ts'
import { IDENTITY_TRANSFORM } from '../geometry/transform.ts'
import type { Vec3 } from '../geometry/vec3.ts'
import type { LandmarkPair } from '../landmarks/landmarks.ts'
import type { CaseWork, Registration, SourceFile, Sweep, WorkLandmark } from './case-work.ts'

export const HEADER_REGISTRATION: Registration = {
  id: 'header',
  name: 'As acquired',
  origin: 'header',
  usToMri: IDENTITY_TRANSFORM,
}

export const newId = (): string => crypto.randomUUID()
export const sourceAt = (path: string, series?: string): SourceFile => ({
  path,
  sha256: null,
  ...(series && { series }),
})

export function newLandmark({ label, mri, us }: LandmarkPair): WorkLandmark {
  return { id: newId(), label, mri, us, locked: false, ignored: false }
}

export function newWork(name: string, mriPath: string, sweeps: Sweep[]): CaseWork {
  return {
    version: 1,
    name,
    mri: sourceAt(mriPath),
    sweeps,
    activeSweepId: sweeps[0].id,
    targets: [],
    marginMm: DEFAULT_MARGIN_MM,
    toleranceMm: DEFAULT_TOLERANCE_MM,
    reviews: [],
  }
}

export function activeSweep({ sweeps, activeSweepId }: CaseWork): Sweep {
  return sweeps.find(({ id }) => id === activeSweepId) ?? sweeps[0]
}

export function activeRegistration({ registrations, activeRegistrationId }: Sweep): Registration {
  return registrations.find(({ id }) => id === activeRegistrationId) ?? registrations[0]
}

/** A pair with a point that the matcher proposed only repeats the estimate, so it measures nothing. */
export const isUsed = ({ ignored, proposed }: WorkLandmark): boolean => !ignored && !proposed

export const usedLandmarks = (sweep: Sweep): WorkLandmark[] => sweep.landmarks.filter(isUsed)

/** Once the user has placed a proposed point, it is theirs. */
export function withPointAt(pair: WorkLandmark, side: 'mri' | 'us', ras: Vec3): WorkLandmark {
  return { ...pair, [side]: ras, proposed: pair.proposed === side ? undefined : pair.proposed }
}

export function editActiveSweep(work: CaseWork, edit: (sweep: Sweep) => Partial<Sweep>): CaseWork {
  const sweeps = work.sweeps.map((sweep) => (sweep.id === work.activeSweepId ? { ...sweep, ...edit(sweep) } : sweep))
  return { ...work, sweeps }
}

/** Adds a correction of the active registration, and makes it the active one. */
export function addRegistration(work: CaseWork, added: Omit<Registration, 'id' | 'parentId'>): CaseWork {
  const id = newId()
  return editActiveSweep(work, ({ registrations, activeRegistrationId }) => ({
    registrations: [
      ...registrations,
      { ...added, id, ...(added.origin !== 'file' && { parentId: activeRegistrationId }) },
    ],
    activeRegistrationId: id,
  }))
}

/** Whether a registration, or any that it corrects, has this origin. */
export function descendsFrom(sweep: Sweep, registration: Registration, origin: Registration['origin']): boolean {
  // A parent always comes before its corrections.
  const earlier = sweep.registrations.slice(
    0,
    sweep.registrations.findIndex(({ id }) => id === registration.id),
  )
  const parent = earlier.find(({ id }) => id === registration.parentId)
  // A fit to landmarks owes nothing to the registration that it replaces.
  const inherits = parent !== undefined && registration.origin !== 'landmark-fit'
  const isMarked = origin === 'own-estimate' && registration.ownCorrection
  return registration.origin === origin || isMarked || (inherits && descendsFrom(sweep, parent, origin))
}

/** The registration that a chain of corrections started from. */
export function rootOf({ registrations }: Sweep, registration: Registration): Registration {
  return registrations.reduceRight((root, earlier) => (earlier.id === root.parentId ? earlier : root), registration)
}
