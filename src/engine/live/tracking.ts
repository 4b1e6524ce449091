import { isDeepStrictEqual } from 'node:util'
import type { CoordinateSpace } from '../../core/cases/choices.ts'
import { applyToPoint, chain, IDENTITY, invertAffine, type Affine } from '../../core/geometry/affine.ts'
import { invertTransform, pointMapper, type Transform } from '../../core/geometry/transform.ts'
import type { Vec3 } from '../../core/geometry/vec3.ts'
import type { Roles } from '../../core/live/profile.ts'
import { TRACKING_TIMEOUT_MS } from '../../core/live/state.ts'
import { flipMapping, flipPoint } from '../formats/lps.ts'
import { isUsableMatrix } from '../formats/volumes/image-file.ts'
import type { Pose } from '../openigtlink/small-messages.ts'

/** Between a matrix as a peer states it and the same in RAS and in our direction. It is its own inverse. */
export function restated(matrix: Affine, space: CoordinateSpace, reversed: boolean): Affine {
  const inRas = space === 'lps' ? flipMapping(matrix) : matrix
  return reversed ? invertAffine(inRas) : inRas
}

interface Sighting {
  readonly pose: Pose
  readonly at: number
  inView: boolean
}

/** The latest poses of the reference and the tool. */
export class Tracking {
  private readonly sightings: { reference?: Sighting; tool?: Sighting } = {}

  constructor(private readonly roles: Roles) {}

  take(role: 'reference' | 'tool', pose: Pose): void {
    const last = this.sightings[role]
    // Some trackers send the identity for a tool that they cannot see, and some repeat their last measurement.
    const isPlaceholder = role === 'tool' && pose.matrix.every((entry, at) => entry === IDENTITY[at])
    if (!pose.valid || isPlaceholder || !isUsableMatrix(pose.matrix)) {
      if (last) last.inView = false
    } else if (pose.timestamp === 0 || !isDeepStrictEqual(pose, last?.pose)) {
      this.sightings[role] = { pose, at: performance.now(), inView: true }
    }
  }

  isTracked(role: 'reference' | 'tool'): boolean {
    const last = this.sightings[role]
    return !!last?.inView && performance.now() - last.at < TRACKING_TIMEOUT_MS
  }

  /** By the last sighting of the reference, however old. */
  get trackerToPatient(): Affine | null {
    const [role, last] = [this.roles.reference, this.sightings.reference]
    return role && last ? restated(last.pose.matrix, role.space, role.direction === 'reference-to-tracker') : null
  }

  /** The tool's tip in the patient's frame, or the reason why that is unknown. */
  tip(usToMri: Transform | undefined): Vec3 | string {
    const [role, last] = [this.roles.tool, this.sightings.tool]
    if (!role || !last || !this.isTracked('tool')) return 'The tool is not tracked.'
    const toFrame = restated(last.pose.matrix, role.space, role.direction === 'frame-to-tool')
    const tip = role.space === 'lps' ? flipPoint(role.tipMm) : role.tipMm
    if (role.frame === 'patient') return applyToPoint(toFrame, tip)
    if (role.frame === 'mri')
      return usToMri ? pointMapper(invertTransform(usToMri))(applyToPoint(toFrame, tip)) : 'There is no registration.'
    const toPatient = this.isTracked('reference') && this.trackerToPatient
    return toPatient ? applyToPoint(chain(toFrame, toPatient), tip) : 'The reference is not tracked.'
  }
}
