import { create } from 'zustand'
import { cohortOf } from '../../core/library/library-cohort.ts'
import type { LibraryCase, LibraryRow } from '../../core/library/library.ts'
import { counted } from '../../core/display/cohort-words.ts'
import { failedBy } from '../bridge/engine.ts'
import { useMethod, type Method } from '../estimator/method-store.ts'
import { runJob } from '../shell/jobs.ts'
import { notifyDone } from '../shell/notify.ts'
import { shownRows, updateEntry, useLibrary } from './library-store.ts'

/** The ids of the cases still to be assessed. The first is under way. */
export const useQueue = create(() => ({ ids: [] as readonly string[] }))

let stopping = new AbortController()

export const stopQueue = (): void => stopping.abort()

/** In the order of the rows. A case whose source has changed waits for the user to look at it. */
export function casesToAssess(rows: readonly LibraryRow[], { estimator, variant }: Method): LibraryCase[] {
  const entries = new Set(rows.filter(({ state }) => state !== 'changed').map(({ entry }) => entry))
  return [...entries].filter((entry) =>
    cohortOf([entry]).some(({ outcome }) => outcome?.estimator !== estimator || outcome.variant !== variant),
  )
}

/** Assesses the cases that the search shows, going on past any that fails or that crashes the engine. */
export async function assessAll(): Promise<void> {
  if (useQueue.getState().ids.length > 0) return
  const method = useMethod.getState()
  const entries = casesToAssess(shownRows(useLibrary.getState()), method)
  const { signal } = (stopping = new AbortController())
  let [done, failed] = [0, 0]
  for (const entry of entries) {
    const { found } = entry
    useQueue.setState({ ids: entries.slice(done).map((waiting) => waiting.found.id) })
    const result = await runJob(
      `${found.id} (${done + 1} of ${entries.length})`,
      'assessCase',
      { found, ...method },
      { signal },
    ).catch((error: unknown) => (failedBy(error, 'cancelled') ? null : { ...entry, failure: (error as Error).message }))
    if (!result) break
    updateEntry(result)
    done++
    if (result.failure) failed++
  }
  useQueue.setState({ ids: [] })
  if (done > 0) notifyDone(`Went through ${counted(done, 'case')}${failed > 0 ? `, of which ${failed} failed` : ''}.`)
}

useLibrary.subscribe(({ root }, before) => root !== before.root && stopQueue())
