import { isDeepStrictEqual } from 'node:util'
import type { RegionOfInterest } from '../../core/assessment/region.ts'
import { OWN_CORRECTION_WARNING } from '../../core/display/verdict-look.ts'
import { applyToPoint, chain, type Affine } from '../../core/geometry/affine.ts'
import { IDENTITY_TRANSFORM, type Transform } from '../../core/geometry/transform.ts'
import { distance, type Vec3 } from '../../core/geometry/vec3.ts'
import type { Role, Roles } from '../../core/live/profile.ts'
import type { SweepEntry } from '../../core/live/state.ts'
import { asStored, type LiveRegistration, type LiveSweep, type NamedImage, type Question } from './inputs.ts'
import { Tracking } from './tracking.ts'

/** Senders repeat the registration with every frame, and rounding must not count as a change. */
const SAME_WITHIN_MM = 0.001
const PROBES: Vec3[] = [
  [0, 0, 0],
  [100, 0, 0],
  [0, 100, 0],
  [0, 0, 100],
]
const UNTRACKED_REFERENCE =
  'The reference was not being tracked when this sweep arrived, so it is placed by a pose from another moment.'

const isNear = (a: Affine, b: Affine): boolean =>
  PROBES.every((point) => distance(applyToPoint(a, point), applyToPoint(b, point)) < SAME_WITHIN_MM)

/** The latest of everything that has come in, and what that means for a result. */
export class CurrentInputs {
  readonly tracking: Tracking
  mri: NamedImage | null = null
  sweep: LiveSweep | null = null
  registration: LiveRegistration | null
  /** The navigation system has sent a registration that could not be used, so its present one is unknown. */
  registrationInDoubt = false
  sweepsArriving = 0
  sweepWasLost = false
  /** The last correction that was sent out. */
  proposed: Affine | null = null
  /** What a device has sent, and whether that was after the last sweep. */
  private readonly sentSinceSweep = new Map<'registration' | 'targets', boolean>()

  constructor(
    private readonly roles: Roles,
    public region: RegionOfInterest,
  ) {
    this.tracking = new Tracking(roles)
    this.registration = roles.registration ? null : { name: null, usToMri: IDENTITY_TRANSFORM, warnings: [] }
  }

  /** Moves a sweep from the tracker's frame to the patient's, as soon as that can be done. */
  place(entry: SweepEntry, image: NamedImage, late = false): LiveSweep {
    const toPatient = this.tracking.trackerToPatient
    if (this.roles.sweep.frame === 'patient') return { entry, image: asStored(image), isPlaced: true }
    if (!toPatient) return { entry, image, isPlaced: false }
    const volume = { ...image.volume, voxelToRas: chain(image.volume.voxelToRas, toPatient) }
    const doubts = !late && this.tracking.isTracked('reference') ? [] : [UNTRACKED_REFERENCE]
    const warnings = [...(image.warnings ?? []), ...doubts]
    return { entry, image: asStored({ ...image, volume, warnings }), isPlaced: true }
  }

  noteSweep(): void {
    this.sweepWasLost = false
    for (const role of this.sentSinceSweep.keys()) this.sentSinceSweep.set(role, false)
  }

  /** Forgets the last patient's registration and targets. The next one's may have come ahead of their MRI. */
  endOperation(): void {
    this.sweep = null
    if (this.sentSinceSweep.get('registration') === false) this.registration = null
    if (this.sentSinceSweep.get('targets') === false) this.region = { ...this.region, targets: [] }
  }

  /** Says whether anything changed. */
  takeRegistration(name: string, usToMri: Transform, warnings: readonly string[]): boolean {
    this.sentSinceSweep.set('registration', true)
    const wasInDoubt = this.registrationInDoubt
    this.registrationInDoubt = false
    const is = (other?: Affine | null): boolean => usToMri.kind === 'affine' && !!other && isNear(usToMri.matrix, other)
    const held = this.registration?.usToMri
    if (is(held?.kind === 'affine' ? held.matrix : null)) return wasInDoubt
    this.registration = {
      name,
      usToMri,
      warnings: [...warnings, ...(is(this.proposed) ? [OWN_CORRECTION_WARNING] : [])],
    }
    return true
  }

  takeTargets(targets: NonNullable<RegionOfInterest['targets']>): boolean {
    this.sentSinceSweep.set('targets', true)
    if (isDeepStrictEqual(targets, this.region.targets ?? [])) return false
    this.region = { ...this.region, targets }
    return true
  }

  get missing(): Role[] {
    const lacks: [Role, boolean][] = [
      ['mri', !this.mri],
      ['registration', !this.registration || this.registrationInDoubt],
      ['reference', this.roles.sweep.frame === 'tracker' && !this.tracking.trackerToPatient],
    ]
    return lacks.flatMap(([role, lacking]) => (lacking ? role : []))
  }

  /** Null until the chain from sweep to MRI is complete. */
  question(toleranceMm: number): Question | null {
    const { mri, sweep, registration, region } = this
    return mri && sweep?.isPlaced && registration && !this.registrationInDoubt
      ? { mri, sweep, registration, region, toleranceMm }
      : null
  }

  /** Why the answer to a question no longer holds, or null while it does. */
  staleness(asked: Question, toleranceMm: number): string | null {
    if (this.sweepsArriving > 0) return 'A new sweep is arriving.'
    if (this.sweepWasLost) return 'A newer sweep did not arrive whole. Send it again.'
    if (asked.sweep !== this.sweep) return 'There is a newer sweep.'
    if (this.registrationInDoubt) return 'The newest registration is unfinished or unusable.'
    if (asked.registration !== this.registration) return 'The registration has changed.'
    if (asked.region !== this.region || asked.toleranceMm !== toleranceMm)
      return 'The targets or the tolerance changed.'
    return null
  }
}
