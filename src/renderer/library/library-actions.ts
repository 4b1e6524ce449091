import { fileName } from '../../core/cases/guess-roles.ts'
import { main } from '../bridge/main.ts'
import type { Action } from '../shell/actions.ts'
import { runJob } from '../shell/jobs.ts'
import { attempt, notifyDone } from '../shell/notify.ts'
import { openLibrary, refreshLibrary, shownRows, sortBy, useLibrary } from './library-store.ts'
import { assessAll, stopQueue } from './queue.ts'

export const SEARCH_ID = 'library-search'
const NOT_LISTED = 'The cases could not be listed'

export function openRoot([root]: string[]): void {
  if (root) attempt(NOT_LISTED, () => openLibrary(root))
}

export const refresh = (): void => attempt(NOT_LISTED, refreshLibrary)

export function chooseLibrary(): void {
  void main.call('choosePaths', { title: 'Folder of cases', pick: 'folder' }).then(openRoot)
}

export function chooseManifest(): void {
  void main
    .call('choosePaths', {
      title: 'Manifest',
      pick: 'file',
      filters: [{ name: 'CSV manifest', extensions: ['csv', 'tsv'] }],
    })
    .then(openRoot)
}

export function exportCohort(format: 'csv' | 'html', includeIdentifiers: boolean): void {
  const { root } = useLibrary.getState()
  attempt('Nothing was exported', async () => {
    const filters = [{ name: format.toUpperCase(), extensions: [format] }]
    const path =
      root && (await main.call('chooseSavePath', { title: 'Export the cohort', fileName: `cohort.${format}`, filters }))
    if (!path) return
    await runJob('Exporting', 'exportCohort', { root, path, format, includeIdentifiers })
    notifyDone(`Saved ${fileName(path)}`)
  })
}

export function select(step: number): void {
  const state = useLibrary.getState()
  const rows = shownRows(state)
  const index = rows.findIndex(({ key }) => key === state.selectedKey) + step
  // The selected row takes the focus unless a field or heading holds it.
  if (document.activeElement?.matches('input, th *')) (document.activeElement as HTMLElement).blur()
  useLibrary.setState({ selectedKey: rows[Math.max(0, Math.min(rows.length - 1, index))]?.key ?? null })
}

const group = 'Library'

export const LIBRARY_ACTIONS: readonly Action[] = [
  { group, label: 'Open a folder of cases', keys: ['Ctrl+O'], run: chooseLibrary },
  { group, label: 'Open a manifest', keys: ['Ctrl+Shift+O'], run: chooseManifest },
  { group, label: 'List again', keys: ['Ctrl+R'], run: refresh },
  { group, label: 'Assess all', keys: ['F5'], run: () => void assessAll() },
  { group, label: 'Stop assessing', keys: ['Shift+F5'], run: stopQueue },
  {
    group,
    label: 'Cases or summary',
    keys: ['Q'],
    run: () => useLibrary.setState(({ view }) => ({ view: view === 'cases' ? 'summary' : 'cases' })),
  },
]

export const LIST_ACTIONS: readonly Action[] = [
  { group, label: 'Search', keys: ['/', 'Ctrl+F'], run: () => document.getElementById(SEARCH_ID)?.focus() },
  { group, label: 'Next case', keys: ['ArrowDown', '>'], run: () => select(1) },
  { group, label: 'Previous case', keys: ['ArrowUp', '<'], run: () => select(-1) },
  { group, label: 'First case', keys: ['Home'], run: () => select(-Infinity) },
  { group, label: 'Last case', keys: ['End'], run: () => select(Infinity) },
  { group, label: 'Open the case', keys: ['Enter'] },
  { group, label: 'Sort by name', keys: ['N'], run: () => sortBy('name') },
  { group, label: 'Sort by status', keys: ['S'], run: () => sortBy('status') },
  { group, label: 'Sort by error', keys: ['E'], run: () => sortBy('estimated') },
]
