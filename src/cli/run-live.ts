import { once } from 'node:events'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import type { EstimatorOptions } from '../core/assessment/estimators.ts'
import type { CaseFiles } from '../core/cases/case-files.ts'
import type { Stage } from '../core/work/case-work.ts'
import { InputError } from '../core/job/input-error.ts'
import type { Job } from '../core/job/job.ts'
import { DEFAULT_PORT, DEFAULT_PROFILE, LOOPBACK, type Connection } from '../core/live/profile.ts'
import { CHECK_SIGNS, readiness, type Check } from '../core/live/readiness.ts'
import { readRegion } from '../engine/assess/read-region.ts'
import { createJob } from '../engine/compute/create-job.ts'
import { readLandmarks } from '../engine/formats/read-landmarks.ts'
import { readProfile } from '../engine/live/profile-file.ts'
import { openReplay, type Performance, type PerformanceOptions } from '../engine/live/replay.ts'
import { Theatre } from '../engine/live/theatre.ts'
import { livePrinter, printJson } from './print-live.ts'

interface CommonOptions extends EstimatorOptions {
  readonly out: string
  readonly tolerance: number
  readonly pause: number
  readonly json?: boolean
}

export interface LiveOptions extends CommonOptions, Partial<CaseFiles> {
  readonly listen?: number
  readonly host?: string
  readonly allow?: string[]
  readonly connect?: { host: string; port: number }
  readonly watch?: string
  readonly profile?: string
  readonly check?: number
  readonly replay?: string
  readonly case?: string
  readonly stage: Stage
  readonly againstFirst?: boolean
  readonly at?: string
  readonly roi?: string[]
  readonly margin?: number
  readonly events?: boolean
}

/** The options override the profile's connection. A watched folder alone opens no port. */
function connectionOf({ listen, host, allow, connect, watch }: LiveOptions, saved?: Connection): Connection {
  if (connect) return { mode: 'connect', ...connect }
  if ((listen ?? host ?? allow) === undefined) return saved ?? (watch ? { mode: 'none' } : DEFAULT_PROFILE.connection)
  const base = saved?.mode === 'listen' ? saved : { host: LOOPBACK, port: DEFAULT_PORT, allow: [] }
  return { mode: 'listen', host: host ?? base.host, port: listen ?? base.port, allow: allow ?? base.allow }
}

async function sessionOptions(options: LiveOptions): Promise<PerformanceOptions> {
  const { tolerance: toleranceMm, stage, againstFirst = false } = options
  const at = options.at === undefined ? undefined : await readLandmarks(options.at, options)
  const { region, warnings } = await readRegion(options.roi ?? [], options.margin, options)
  for (const warning of [...warnings, ...(at?.warnings ?? [])]) console.error(warning)
  return { ...options, region, at: at?.points2 ?? at?.points, settings: { toleranceMm, stage, againstFirst } }
}

/** Ctrl-C is how a session ends, so it is no failure. A second one ends the process at once. */
async function untilStopped(open: (job: Job) => Promise<Performance>, pauseSeconds: number): Promise<void> {
  const stop = new AbortController()
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => stop.abort())
  // A reader that has gone must not take unsaved sweeps with it.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {})
  const { theatre, play } = await open(createJob({ signal: stop.signal }))
  try {
    await play(1000 * pauseSeconds)
  } catch (error) {
    if (!stop.signal.aborted) throw error
  } finally {
    await theatre.close()
  }
  const { folder, savingProblem } = theatre.session.state
  if (savingProblem) throw new InputError(savingProblem)
  console.error(`Saved in ${folder}`)
}

const checksInWords = (checks: readonly Check[]): string =>
  checks.map(({ subject, standing, text }) => `${CHECK_SIGNS[standing]} ${subject.padEnd(13)}${text}`).join('\n')

const checksOf = ({ session, sources }: Theatre): Check[] => readiness(session.state, sources, session.tool.tracked)

function printCheck(theatre: Theatre, json?: boolean): void {
  const [checks, { devices }] = [checksOf(theatre), theatre.sources]
  const ready = checks.every(({ standing }) => standing !== 'waiting')
  if (json) return printJson({ ready, checks, devices })
  const heard = devices.map(({ name, sends, role }) => `  “${name}” sends ${sends}: ${role ?? 'no role'}`)
  console.log([checksInWords(checks), ...heard, ready ? 'READY' : 'NOT READY'].join('\n'))
}

export async function runLive(options: LiveOptions): Promise<void> {
  const { replay, check, json, mri, watch } = options
  const emit = livePrinter(options)
  const common = await sessionOptions(options)
  if (replay)
    return untilStopped((job) => openReplay(replay, { ...common, caseId: options.case }, job, emit), options.pause)

  const saved = options.profile === undefined ? undefined : await readProfile(options.profile)
  const profile = { ...(saved ?? DEFAULT_PROFILE), connection: connectionOf(options, saved?.connection) }
  if (profile.connection.mode === 'none' && !watch)
    throw new InputError(`${options.profile}: It has no connection. Add --watch, --listen or --connect.`)
  return untilStopped(async (job) => {
    const { signal } = job
    const theatre = await Theatre.open({ ...common, profile, mri, watch }, job, emit)
    const { dialling, watching } = theatre.sources
    if (json)
      printJson({
        listening: theatre.port ?? undefined,
        connecting: dialling ?? undefined,
        watching: watching ?? undefined,
      })
    const play = async (): Promise<void> => {
      if (check) return setTimeout(1000 * check, null, { signal }).then(() => printCheck(theatre, json))
      console.error(`${checksInWords(checksOf(theatre))}\nCtrl-C ends the session.`)
      if (!signal.aborted) await once(signal, 'abort')
    }
    return { theatre, play }
  }, 0)
}

export async function runSimulatedOperation(
  options: CommonOptions & { seed?: number; fullSize?: boolean },
): Promise<void> {
  const { openSimulatedOperation } = await import('../engine/live/simulated-operation.ts')
  const settings = { toleranceMm: options.tolerance, stage: 'before', againstFirst: false } as const
  const session = { ...options, settings, out: join(options.out, 'Operation') }
  console.error('Simulating an operation on a synthetic head, not a patient.')
  return untilStopped((job) => openSimulatedOperation(session, job, livePrinter(options)), options.pause)
}
