import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { InputError } from '../../core/job/input-error.ts'
import { DEFAULT_PROFILE } from '../../core/live/profile.ts'
import type { LiveEvent, LiveSettings } from '../../core/live/state.ts'
import { writeJson } from '../../engine/files/json-file.ts'
import { readProfile } from '../../engine/live/profile-file.ts'
import type { Performance } from '../../engine/live/replay.ts'
import type { Emit } from '../../engine/live/session-events.ts'
import type { Theatre } from '../../engine/live/theatre.ts'
import type { theatreCalls, TheatreSource } from '../../ipc/theatre-calls.ts'
import { calibrated } from './estimator-handlers.ts'
import type { CallContext, Handlers } from './handler.ts'

const PAUSE_MS = 4000
const LAST_PROFILE = 'theatre-profile.json'

let running: { readonly end: AbortController; readonly ended: Promise<unknown> } | undefined
let theatre: Theatre | undefined

async function open(
  source: TheatreSource,
  settings: LiveSettings,
  context: CallContext<LiveEvent>,
): Promise<Performance> {
  const { job, dataFolder } = context
  const emit: Emit = (event) => event.kind !== 'line' && context.emit(event)
  const options = { ...calibrated(dataFolder), settings }
  if (source.kind === 'live') {
    const { Theatre } = await import('../../engine/live/theatre.ts')
    await writeJson(join(dataFolder, LAST_PROFILE), source.profile)
    return { theatre: await Theatre.open({ ...source, ...options }, job, emit), play: async () => {} }
  }
  // What a simulation or a replay saves is kept only until the next one.
  const out = join(dataFolder, `theatre-${source.kind}`)
  await rm(out, { recursive: true, force: true })
  if (source.kind === 'replay')
    return (await import('../../engine/live/replay.ts')).openReplay(source.folder, { ...options, out }, job, emit)
  context.grant([out])
  return (await import('../../engine/live/simulated-operation.ts')).openSimulatedOperation(
    { ...options, out },
    job,
    emit,
  )
}

async function run(source: TheatreSource, settings: LiveSettings, context: CallContext<LiveEvent>): Promise<void> {
  const { signal } = context.job
  try {
    const performance = await open(source, settings, context)
    theatre = performance.theatre
    await performance.play(PAUSE_MS)
    if (!signal.aborted) await once(signal, 'abort')
  } catch (error) {
    if (!signal.aborted) throw error
  } finally {
    await theatre?.close()
    theatre = undefined
  }
}

async function endTheatre(): Promise<void> {
  running?.end.abort()
  await running?.ended
}

function current(): Theatre {
  if (!theatre) throw new InputError('No session is running.')
  return theatre
}

export const theatreHandlers: Handlers<typeof theatreCalls> = {
  runTheatre({ source, settings }, context) {
    const end = new AbortController()
    const job = { ...context.job, signal: AbortSignal.any([context.job.signal, end.signal]) }
    const result = endTheatre().then(() => run(source, settings, { ...context, job }))
    running = { end, ended: result.catch(() => {}) }
    return result
  },
  endTheatre,
  configureTheatre: (settings) => current().session.configure(settings),
  sendCorrection: () => current().sendCorrection(),
  readProfile(path, { dataFolder }) {
    const last = join(dataFolder, LAST_PROFILE)
    return (path ?? existsSync(last)) ? readProfile(path ?? last) : DEFAULT_PROFILE
  },
  writeProfile: ({ path, profile }) => writeJson(path, profile),
}
