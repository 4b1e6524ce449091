import type { FoundMri } from '../../core/cases/found-case.ts'
import type { LibraryRow } from '../../core/library/library.ts'
import { useCaseStore, type OpenCase } from '../review/case/case-store.ts'
import { openFound } from '../review/case/open-case.ts'
import { attempt, notifyDone } from '../shell/notify.ts'
import { showWorkspace } from '../shell/workspace.ts'
import { shownRows, useLibrary } from './library-store.ts'

export function openRow({ key, entry: { found }, sweep }: LibraryRow, mri?: FoundMri): void {
  useLibrary.setState({ selectedKey: key })
  attempt(`${found.id} could not be opened`, async () => {
    await openFound(found, mri, sweep)
    showWorkspace('review')
  })
}

export function indexOfCase(rows: readonly LibraryRow[], open: OpenCase | null): number {
  return rows.findIndex(({ entry, sweep }) => entry.found.id === open?.found?.id && sweep.path === open.images.files.us)
}

/** Steps from the last row that was asked for, so that a case that cannot be opened is passed. */
export function stepCase(step: 1 | -1): void {
  const state = useLibrary.getState()
  const rows = shownRows(state)
  const row = rows[rows.findIndex(({ key }) => key === state.selectedKey) + step]
  if (row) openRow(row)
  else
    notifyDone(
      rows.length === 0
        ? 'Open a folder of cases in the library first.'
        : `This is the ${step > 0 ? 'last' : 'first'} case of the list.`,
    )
}

useCaseStore.subscribe(({ open }, { open: before }) => {
  if (open?.images === before?.images) return
  const rows = shownRows(useLibrary.getState())
  useLibrary.setState({ selectedKey: rows[indexOfCase(rows, open)]?.key ?? null })
})
