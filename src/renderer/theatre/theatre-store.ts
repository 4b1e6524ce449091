import { create } from 'zustand'
import { DEFAULT_TOLERANCE_MM, type ErrorMap } from '../../core/assessment/assessment.ts'
import type { Transform } from '../../core/geometry/transform.ts'
import type { Volume } from '../../core/geometry/volume.ts'
import type { Progress } from '../../core/job/job.ts'
import type { LiveEvent, LiveSettings, SessionState, SourceState } from '../../core/live/state.ts'
import type { TheatreSource } from '../../ipc/theatre-calls.ts'
import { callEngine } from '../bridge/engine.ts'
import { attempt } from '../shell/notify.ts'
import { takeReading } from './tool-store.ts'

const NOTICES_KEPT = 30

export interface Images {
  readonly sweep: number
  readonly us: Volume
  readonly usToMri: Transform
  readonly map: ErrorMap
}

export interface TheatreState {
  /** Null while no session runs. */
  readonly source: TheatreSource | null
  readonly progress: Progress | null
  readonly settings: LiveSettings
  readonly session: SessionState | null
  readonly sources: SourceState | null
  readonly mri: Volume | null
  readonly images: Images | null
  readonly shift: { readonly sweep: number; readonly map: ErrorMap } | null
  /** Newest first. */
  readonly notices: readonly { readonly id: string; readonly time: number; readonly text: string }[]
  readonly checking: boolean
  readonly showsShift: boolean
  /** Where the last session that had sweeps was saved. */
  readonly savedIn: string | null
}

const AT_REST = {
  source: null,
  progress: null,
  session: null,
  sources: null,
  mri: null,
  images: null,
  shift: null,
  notices: [],
  checking: false,
  showsShift: false,
}

export const useTheatre = create<TheatreState>(() => ({
  ...AT_REST,
  settings: { toleranceMm: DEFAULT_TOLERANCE_MM, stage: 'before', againstFirst: false },
  savedIn: null,
}))

function changeFor(event: Exclude<LiveEvent, { kind: 'tool' }>, state: TheatreState): Partial<TheatreState> {
  switch (event.kind) {
    case 'session': {
      // The navigation system can name the stage too.
      const { stage } = event.state.settings
      const named = stage !== state.session?.settings.stage && { settings: { ...state.settings, stage } }
      return { session: event.state, ...named }
    }
    case 'sources':
      return { sources: event.state }
    case 'mri':
      return { mri: event.volume, images: null, shift: null }
    case 'images':
      return { images: { ...event, us: event.us ?? state.images!.us } }
    case 'shift-map':
      return { shift: event }
    case 'notice': {
      const others = state.notices.filter(({ text }) => text !== event.text).slice(0, NOTICES_KEPT)
      return { notices: [{ id: crypto.randomUUID(), time: Date.now(), text: event.text }, ...others] }
    }
  }
}

/** However the session ends, its verdict leaves the screen with it. */
export function startTheatre(source: TheatreSource): void {
  useTheatre.setState(({ settings }) => ({ ...AT_REST, source, settings: { ...settings, stage: 'before' } }))
  const onEvent = (event: LiveEvent): void =>
    event.kind === 'tool' ? takeReading(event.reading) : useTheatre.setState((state) => changeFor(event, state))
  const onProgress = (progress: Progress): void => useTheatre.setState({ progress })
  attempt('The session has stopped', async () => {
    try {
      await callEngine('runTheatre', { source, settings: useTheatre.getState().settings }, { onEvent, onProgress })
      const problem = useTheatre.getState().session?.savingProblem
      if (problem) throw new Error(problem)
    } finally {
      takeReading(null)
      useTheatre.setState(({ session }) => ({
        ...AT_REST,
        savedIn: session?.sweeps.length && source.kind !== 'replay' ? session.folder : null,
      }))
    }
  })
}

export const endTheatre = (): void =>
  attempt('The session could not be ended', () => callEngine('endTheatre', undefined))
export const sendCorrection = (): void =>
  attempt('No correction was sent', () => callEngine('sendCorrection', undefined))

export function configure(changes: Partial<LiveSettings>): void {
  const settings = { ...useTheatre.getState().settings, ...changes }
  useTheatre.setState({ settings })
  attempt('The setting was not changed', () => callEngine('configureTheatre', settings))
}
