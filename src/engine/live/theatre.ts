import { basename, isAbsolute, relative, resolve } from 'node:path'
import { setImmediate, setTimeout } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import type { CaseFiles } from '../../core/cases/case-files.ts'
import { InputError } from '../../core/job/input-error.ts'
import type { Job } from '../../core/job/job.ts'
import type { Profile } from '../../core/live/profile.ts'
import { OUTPUT } from '../../core/live/roles.ts'
import type { SourceState } from '../../core/live/state.ts'
import { loadEstimator } from '../assess/estimate-error.ts'
import { readVolume } from '../formats/read-volume.ts'
import { Link } from '../openigtlink/link.ts'
import type { Peer } from '../openigtlink/peer.ts'
import { startTrackingMessage } from '../openigtlink/small-messages.ts'
import type { NamedImage } from './inputs.ts'
import { Intake } from './intake.ts'
import { answerRequest, mapMessages, proposeCorrection, verdictMessages } from './replies.ts'
import type { Emit, SessionEvent } from './session-events.ts'
import { LiveSession, type SessionOptions } from './session.ts'
import { readRegistration, takeFiles } from './take-files.ts'
import { TheatreFolder } from './theatre-folder.ts'
import { FolderWatcher } from './watch-folder.ts'

const TOOL_INTERVAL_MS = 30
const SOURCE_INTERVAL_MS = 200
const MAX_OPEN_REQUESTS = 16

export interface TheatreOptions
  extends
    Omit<SessionOptions, 'roles'>,
    Pick<CaseFiles, 'mriSeries' | 'transform' | 'transformDirection' | 'matrixSpace' | 'fieldUnits'> {
  readonly profile: Profile
  readonly out: string
  /** A path, or an image that is already in memory. */
  readonly mri?: string | NamedImage
  readonly watch?: string
}

function checkOptions({ profile: { roles }, mri, transform, watch, out }: TheatreOptions): void {
  if (!mri && !roles.mri) throw new InputError('There is no MRI. Give its file (--mri), or its device in the profile.')
  if (transform && roles.registration)
    throw new InputError(`${transform}: The profile already takes the registration from a device. Keep one of the two.`)
  const route = watch === undefined ? '..' : relative(watch, out)
  if (!/^\.\.([\\/]|$)/.test(route) && !isAbsolute(route))
    throw new InputError(`${out}: Saved sweeps would be taken for new ones. Save outside the watched folder.`)
}

/** A live session joined to its sources: an OpenIGTLink connection, a watched folder, or both. */
export class Theatre {
  readonly session: LiveSession
  readonly intake: Intake
  /** The port that it listens on, if it does. */
  port: number | null = null
  private readonly link: Link
  private readonly closing = new AbortController()
  private readonly loops: Promise<void>[] = []
  private readonly requests = new Map<string, () => void>()
  private folderProblem: string | null = null
  private lastSent: Buffer | undefined

  private constructor(
    folder: TheatreFolder,
    private readonly options: TheatreOptions,
    job: Job,
    private readonly emit: Emit,
  ) {
    const { roles, headerVersion } = options.profile
    this.session = new LiveSession(folder, { ...options, roles }, job, (event) => this.pass(event))
    this.intake = new Intake(this.session, roles)
    this.link = new Link({
      headerVersion,
      onReceived: (received, peer) => {
        if (received.kind === 'request') this.request(received.type, received.device, peer)
        else this.intake.receive(received)
        if (this.session.queue.isBehind) this.link.setPaused(true)
      },
      onJoined: (peer) => this.greet(peer),
      onLeft: ({ address }, reason) => reason && this.session.notice(`${address} is disconnected. ${reason}`),
      onProblem: this.session.notice,
    })
  }

  /** Resolves once the MRI is prepared and input can come. Throws an `InputError` for whatever would prevent that. */
  static async open(options: TheatreOptions, job: Job, emit: Emit): Promise<Theatre> {
    checkOptions(options)
    await loadEstimator(options)
    const { mri, mriSeries: series, transform } = options
    const registration = transform && (await readRegistration(transform, options.transformDirection, options))
    const image =
      typeof mri === 'string'
        ? { name: basename(mri), ...(await readVolume(mri, { role: 'mri', series, signal: job.signal })) }
        : mri
    const theatre = new Theatre(await TheatreFolder.open(options.out), options, job, emit)
    try {
      if (registration) theatre.session.inputs.registration = { name: basename(transform), ...registration }
      if (image) theatre.session.setMri(image)
      await theatre.session.idle()
      await theatre.start()
      return theatre
    } catch (error) {
      await theatre.close()
      throw error
    }
  }

  get sources(): SourceState {
    const { profile, watch } = this.options
    const { connection } = profile
    return {
      listening: connection.mode === 'listen' ? `${connection.host}:${this.port}` : null,
      dialling: connection.mode === 'connect' ? `${connection.host}:${connection.port}` : null,
      watching: watch ? resolve(watch) : null,
      peers: [...this.link.peers].map(({ address }) => address),
      folderProblem: this.folderProblem,
      devices: this.intake.devices,
    }
  }

  sendCorrection(): void {
    const message = proposeCorrection(this.session, this.options.profile.roles)
    if (!message) throw new InputError('There is no correction to propose: that takes a current, trustworthy match.')
    if (this.link.peers.size === 0) throw new InputError('Nobody is connected. The correction is saved with the sweep.')
    this.link.broadcast([message])
    this.session.notice(`The proposed correction was sent as “${OUTPUT.correction}”.`)
  }

  /** Resolves once everything that has arrived is on disk. */
  async close(): Promise<void> {
    this.closing.abort()
    await Promise.all([this.link.close(), ...this.loops])
    await this.session.close()
  }

  private async start(): Promise<void> {
    const { session, intake, link, options } = this
    const { connection, roles } = options.profile
    if (options.watch !== undefined) {
      const watcher = await FolderWatcher.open(options.watch, takeFiles(session, intake, this.closing.signal))
      this.repeat(SOURCE_INTERVAL_MS, async () => {
        this.folderProblem = await watcher.poll().then(
          () => null,
          (error: Error) => error.message,
        )
      })
    }
    if (connection.mode === 'listen') this.port = await link.listen(connection.host, connection.port, connection.allow)
    if (connection.mode === 'connect') link.connect(connection.host, connection.port)
    this.report(SOURCE_INTERVAL_MS, () => ({ kind: 'sources', state: this.sources }))
    if (roles.tool) this.report(TOOL_INTERVAL_MS, () => ({ kind: 'tool', reading: session.tool }))
    this.repeat(TOOL_INTERVAL_MS, () => {
      for (const answer of this.requests.values()) answer()
      this.requests.clear()
    })
    session.changed()
  }

  private pass(event: SessionEvent): void {
    this.emit(event)
    this.link.setPaused(this.session.queue.isBehind)
    if (!this.options.profile.sendResults || this.link.peers.size === 0) return
    if (event.kind === 'images' && !this.session.stale) this.link.broadcast(mapMessages(event.map))
    if (event.kind !== 'session' || (!event.state.result && !this.lastSent)) return
    const messages = verdictMessages(event.state)
    if (!this.lastSent?.equals(messages[0].content)) this.link.broadcast(messages)
    this.lastSent = messages[0].content
  }

  /** A server says nothing first: a client that sends and closes without reading would lose the end of its sweep. */
  private greet(peer: Peer): void {
    const { connection, roles, sendResults } = this.options.profile
    if (connection.mode !== 'connect') return
    if (roles.tool ?? roles.reference) peer.send(startTrackingMessage('Shiftscope'))
    if (sendResults && this.session.answer)
      for (const message of verdictMessages(this.session.state)) peer.send(message)
  }

  /** Requests wait for the next tick, so that a flood of them costs no more than a few. */
  private request(type: string, device: string, peer: Peer): void {
    if (this.requests.size >= MAX_OPEN_REQUESTS) return
    this.requests.set(`${peer.address} ${type} ${device}`, () => {
      for (const message of answerRequest(type, device, this.session, this.options.profile.roles) ?? [])
        peer.send(message)
    })
  }

  private report(intervalMs: number, read: () => SessionEvent): void {
    let last: SessionEvent | undefined
    this.repeat(intervalMs, () => {
      const event = read()
      // A tracked tool is reported even at rest, so that a listener can tell silence from stillness.
      if (!isDeepStrictEqual(event, last) || (event.kind === 'tool' && event.reading.tracked)) this.emit((last = event))
    })
  }

  private repeat(intervalMs: number, step: () => void | Promise<void>): void {
    const loop = async (): Promise<void> => {
      // Timers run before sockets are read, and messages that waited out a long computation should count.
      while (!(await setTimeout(intervalMs).then(() => setImmediate(this.closing.signal.aborted)))) await step()
    }
    this.loops.push(loop())
  }
}
