import memoize from 'memoize-one'
import { create } from 'zustand'
import type { FoundCase, SkippedCase } from '../../core/cases/found-case.ts'
import { arrangeRows, type RowOrder } from '../../core/library/library-order.ts'
import { rowsOf, type LibraryCase, type LibraryRow } from '../../core/library/library.ts'
import { callEngine } from '../bridge/engine.ts'
import { main } from '../bridge/main.ts'
import { savesFinished } from '../review/saving/autosave.ts'
import { runJob } from '../shell/jobs.ts'
import { showWorkspace } from '../shell/workspace.ts'

export interface LibraryState {
  /** The folder or manifest; null until one is opened. */
  readonly root: string | null
  readonly cases: readonly LibraryCase[]
  readonly skipped: readonly SkippedCase[]
  readonly search: string
  readonly order: RowOrder
  readonly selectedKey: string | null
  readonly view: 'cases' | 'summary'
}

const UNARRANGED = { search: '', order: { by: 'name', descending: false }, selectedKey: null, view: 'cases' } as const

export const useLibrary = create<LibraryState>(() => ({ root: null, cases: [], skipped: [], ...UNARRANGED }))

/** A case keeps its rows until it changes, so that only those are drawn again. */
const rowsByCase = new WeakMap<LibraryCase, LibraryRow[]>()

const rowsOfAll = memoize((cases: readonly LibraryCase[]) =>
  cases.flatMap((entry) => rowsByCase.getOrInsertComputed(entry, rowsOf)),
)
const arranged = memoize(arrangeRows)

export const allRows = ({ cases }: LibraryState): LibraryRow[] => rowsOfAll(cases)
export const shownRows = (state: LibraryState): LibraryRow[] => arranged(allRows(state), state.search, state.order)

export function sortBy(by: RowOrder['by']): void {
  // Errors are first shown with the worst on top.
  const worstFirst = by === 'estimated' || by === 'measured'
  useLibrary.setState(({ order }) => ({ order: { by, descending: order.by === by ? !order.descending : worstFirst } }))
}

const sameCase = (a: FoundCase, b: FoundCase): boolean => a.id === b.id && a.mris[0].path === b.mris[0].path

export function updateEntry(updated: LibraryCase): void {
  useLibrary.setState(({ cases }) => ({
    cases: cases.map((entry) => (sameCase(entry.found, updated.found) ? updated : entry)),
  }))
}

let listing = new AbortController()

/** Lists at once, then reads the files of the cases that have changed since they were last listed. */
async function list(root: string, onListed: () => void = () => {}): Promise<void> {
  listing.abort()
  const { signal } = (listing = new AbortController())
  await savesFinished()
  const { cases, skipped } = await runJob('Listing', 'listLibrary', root, { signal })
  const before = useLibrary.getState()
  // Why a case failed is not saved, and holds until it is tried again.
  const failures = new Map(root === before.root ? before.cases.map(({ found, failure }) => [found.id, failure]) : [])
  const withFailure = (entry: LibraryCase): LibraryCase => ({ failure: failures.get(entry.found.id), ...entry })
  useLibrary.setState({ root, cases: cases.map(withFailure), skipped, ...(root !== before.root && UNARRANGED) })
  onListed()
  for (const { found, status } of cases)
    if (status === 'unchecked') updateEntry(withFailure(await callEngine('checkCase', found, { signal })))
}

export function openLibrary(root: string): Promise<void> {
  return list(root, () => {
    showWorkspace('library')
    void main.call('rememberPaths', { name: 'library', paths: [root] })
  })
}

/** After a restart, this is the library that was open last. */
export async function refreshLibrary(): Promise<void> {
  const root = useLibrary.getState().root ?? (await main.call('recallPaths', { name: 'library' })).at(0)
  if (root) await list(root)
}
