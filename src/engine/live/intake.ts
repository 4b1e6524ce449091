import { STAGES } from '../../core/cases/choices.ts'
import { guessStage } from '../../core/work/fresh-work.ts'
import { affineTransform, type Transform } from '../../core/geometry/transform.ts'
import { InputError } from '../../core/job/input-error.ts'
import type { Role, Roles } from '../../core/live/profile.ts'
import { OUTPUT, roleOf, STAGE_DEVICE, type InputKind } from '../../core/live/roles.ts'
import type { Device, SessionState } from '../../core/live/state.ts'
import { flipPoint } from '../formats/lps.ts'
import { isUsableMatrix } from '../formats/volumes/image-file.ts'
import type { Received } from '../openigtlink/decoder.ts'
import type { Pose } from '../openigtlink/small-messages.ts'
import type { NamedImage } from './inputs.ts'
import type { LiveSession } from './session.ts'
import { restated } from './tracking.ts'

const MAX_DEVICES = 64
const FRAMES_EXPLANATION =
  'is streaming 2D frames, which cannot be assessed and are ignored. Reconstruct the sweep in the navigation system ' +
  '(in PLUS, with a VirtualVolumeReconstructor) and send the 3D volume.'

/** Hands whatever arrives, by link or by file, to the session according to its role. */
export class Intake {
  private readonly heard = new Map<string, Device>()
  private hasExplainedFrames = false

  constructor(
    private readonly session: LiveSession,
    readonly roles: Roles,
  ) {}

  get devices(): Device[] {
    return [...this.heard.values()]
  }

  receive(received: Received): void {
    const { session, roles } = this
    const { device } = received
    switch (received.kind) {
      case 'volume-begun':
        return this.countArriving(device, 1)
      case 'volume':
        this.countArriving(device, -1)
        return this.takeVolume({ name: device, volume: received.volume }, received.metadata?.get('Stage'))
      case 'volume-lost':
        this.countArriving(device, -1)
        return this.refuse('volume', device, `The image “${device}” was not used. ${received.reason}`)
      case 'refused':
        return this.refuse('transform', device, `A message from “${device}” was not used. ${received.reason}`)
      case 'pose':
        return this.takePose(received)
      case 'points': {
        const inRas = roles.targets?.space === 'lps' ? flipPoint : undefined
        const targets = received.points.map(({ label, position }) => ({ label, ras: inRas?.(position) ?? position }))
        if (this.identify('points', device)) this.takeTargets(targets)
        return
      }
      case 'frame':
        if (!this.hasExplainedFrames) session.notice(`“${device}” ${FRAMES_EXPLANATION}`)
        this.hasExplainedFrames = true
        return this.list(device, '2D frames', null)
      case 'text': {
        const stage = STAGES.find((word) => word === received.text.toLowerCase())
        if (device === STAGE_DEVICE && stage && stage !== session.settings.stage) session.configure({ stage })
        return
      }
      case 'skipped':
        return this.list(device, received.type, null)
    }
  }

  /** Lists a device, and says so the first time if it has no role. */
  identify(kind: InputKind, name: string): Role | null {
    const role = roleOf(this.roles, kind, name)
    if (!role && !this.heard.has(`${kind} ${name}`) && !Object.values(OUTPUT).includes(name))
      this.session.notice(`“${name}” (${kind}) has no role in the profile, and is ignored.`)
    this.list(name, kind, role)
    return role
  }

  countArriving(name: string, change: 1 | -1): void {
    if (roleOf(this.roles, 'volume', name) !== 'sweep') return
    this.session.inputs.sweepsArriving += change
    this.session.changed()
  }

  takeVolume(image: NamedImage, statedStage = image.name): void {
    const role = this.identify('volume', image.name)
    const stage = guessStage(statedStage)
    try {
      if (role === 'mri') this.session.setMri(image)
      if (role === 'sweep')
        this.session.addSweep(image, stage !== 'before' || /before/i.test(statedStage) ? stage : undefined)
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      this.session.notice(error.message)
    }
  }

  takeRegistration(name: string, usToMri: Transform, warnings: readonly string[] = []): void {
    if (this.session.inputs.takeRegistration(name, usToMri, warnings)) this.session.changed()
  }

  takeTargets(targets: SessionState['targets']): void {
    if (this.session.inputs.takeTargets(targets)) this.session.changed()
  }

  /** A sweep or a registration that was meant to replace the last one outdates the result, even if it is unusable. */
  refuse(kind: InputKind, name: string, text: string): void {
    const { session } = this
    const role = roleOf(this.roles, kind, name)
    if (role === 'sweep') session.inputs.sweepWasLost = true
    if (role === 'registration') session.inputs.registrationInDoubt = true
    session.notice(text)
    if (role === 'sweep' || role === 'registration') session.changed()
  }

  private takePose(pose: Pose): void {
    const { device, matrix, valid } = pose
    const { inputs } = this.session
    const role = this.identify('transform', device)
    if (role === 'tool' || role === 'reference') {
      inputs.tracking.take(role, pose)
      if (role === 'reference' && inputs.sweep?.isPlaced === false) this.session.changed()
    } else if (role === 'registration') {
      const { space, direction } = this.roles.registration!
      if (!valid || !isUsableMatrix(matrix))
        return this.refuse('transform', device, `The registration “${device}” is marked invalid, or is impossible.`)
      this.takeRegistration(device, affineTransform(restated(matrix, space, direction === 'mri-to-us')))
    }
  }

  private list(name: string, sends: string, role: Role | null): void {
    const key = `${sends} ${name}`
    if (!this.heard.has(key) && this.heard.size >= MAX_DEVICES) {
      const [[leastUseful]] = [...this.heard].sort(([, a], [, b]) => +!!a.role - +!!b.role || a.heardAt - b.heardAt)
      this.heard.delete(leastUseful)
    }
    this.heard.set(key, { name, sends, role, heardAt: Date.now() })
  }
}
