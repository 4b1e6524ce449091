import type { CaseStatus, RegistrationStatus, SweepStatus } from './case-status.ts'
import type { Stage } from '../work/case-work.ts'
import type { FoundCase, FoundSweep, SkippedCase } from '../cases/found-case.ts'

export interface LibraryCase {
  readonly found: FoundCase
  /** Null when no work is saved on it, and `unchecked` when some is, but its files have to be read to say more. */
  readonly status: CaseStatus | 'unchecked' | null
  /** Why it could not be read or assessed. */
  readonly failure?: string
}

export interface Library {
  readonly cases: readonly LibraryCase[]
  readonly skipped: readonly SkippedCase[]
}

/** In the order of the attention that they need. */
export const ROW_STATES = [
  'failed',
  'changed',
  'exceeds',
  'indeterminate',
  'stale',
  'unassessed',
  'unchecked',
  'within',
] as const
export type RowState = (typeof ROW_STATES)[number]

export const ROW_STATE_WORDS: Record<RowState, string> = {
  failed: 'Failed',
  changed: 'Source changed',
  exceeds: 'Exceeds',
  indeterminate: 'Indeterminate',
  stale: 'Stale',
  unassessed: 'Not assessed',
  unchecked: 'Checking',
  within: 'Within',
}

/** One sweep of a case, with its active registration. */
export interface LibraryRow {
  readonly key: string
  readonly entry: LibraryCase
  readonly sweep: FoundSweep
  readonly stage: Stage
  readonly state: RowState
  readonly registration: RegistrationStatus | null
  /** Null unless it is up to date. */
  readonly outcome: RegistrationStatus['outcome']
}

function stateOf({ status, failure }: LibraryCase, registration: RegistrationStatus | null): RowState {
  if (status === 'unchecked') return failure ? 'failed' : 'unchecked'
  if (status?.sourceChanged) return 'changed'
  if (registration?.outcome && !registration.stale) return registration.outcome.verdict
  return failure ? 'failed' : registration?.stale ? 'stale' : 'unassessed'
}

/** What is saved on a listed sweep. Landmarks that the data set has gained since could withdraw its verdicts. */
export function savedSweep({ status }: LibraryCase, { path, landmarks }: FoundSweep): SweepStatus | undefined {
  const saved = status === 'unchecked' ? undefined : status?.sweeps.find(({ usPath }) => usPath === path)
  if (!saved || !landmarks || saved.landmarksImported) return saved
  return { ...saved, registrations: saved.registrations.map((other) => ({ ...other, stale: other.outcome !== null })) }
}

export function rowsOf(entry: LibraryCase): LibraryRow[] {
  const { found } = entry
  return found.sweeps.map((sweep) => {
    const saved = savedSweep(entry, sweep)
    const registration = (saved && shownRegistration(saved, sweep)) ?? null
    const state = stateOf(entry, registration)
    const outcome = registration?.outcome?.verdict === state ? registration.outcome : null
    return {
      key: `${found.id}\n${sweep.path}`,
      entry,
      sweep,
      stage: saved?.stage ?? sweep.stage,
      state,
      registration,
      outcome,
    }
  })
}

/** The active registration, unless the data set names others and it comes from none of them. */
function shownRegistration(
  { registrations, activeRegistrationId }: SweepStatus,
  found: FoundSweep,
): RegistrationStatus | undefined {
  const named = found.registrations.map(({ path }): string | null => path)
  const active = registrations.find(({ id }) => id === activeRegistrationId)
  if (named.length === 0 || (active && named.includes(active.rootPath))) return active
  return registrations.find(({ rootPath }) => rootPath === named[0])
}

export const describeCase = ({ collection, mris: [{ contrast }] }: FoundCase): string =>
  [collection !== 'manifest' && collection, contrast].filter(Boolean).join(' · ')
