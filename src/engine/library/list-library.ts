import { basename } from 'node:path'
import { sourceAt } from '../../core/work/edit-work.ts'
import type { FoundCase } from '../../core/cases/found-case.ts'
import type { Library, LibraryCase } from '../../core/library/library.ts'
import { InputError } from '../../core/job/input-error.ts'
import { findCases } from '../cases/find-cases.ts'
import { reclaimWork, strandedWork } from '../saved/moved-work.ts'
import { checkedStatus, quickStatus } from '../saved/status-cache.ts'
import { workPlace, type WorkPlace, type WorkStore } from '../saved/work-place.ts'

export const placeOfFound = ({ mris }: FoundCase, store: WorkStore): WorkPlace =>
  workPlace(sourceAt(mris[0].path), store)

/** The cases of a folder or manifest, with what is known of each without opening an image. */
export async function listLibrary(folderOrManifest: string, store: WorkStore): Promise<Library> {
  const { cases, skipped } = await findCases(folderOrManifest)
  const places = cases.map((found) => placeOfFound(found, store))
  const stranded = strandedWork(store, new Set(places.flatMap(({ folders }) => folders)))
  const statusOf = (place: WorkPlace): LibraryCase['status'] =>
    quickStatus(place) ?? (stranded.has(basename(place.mriPath)) ? 'unchecked' : null)
  return { cases: cases.map((found, n) => ({ found, status: statusOf(places[n]) })), skipped }
}

/** Settles a status that the listing left unchecked. */
export async function checkCase(found: FoundCase, store: WorkStore): Promise<LibraryCase> {
  try {
    await reclaimWork(sourceAt(found.mris[0].path), store)
    return { found, status: await checkedStatus(placeOfFound(found, store)) }
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    return { found, status: null, failure: error.message }
  }
}
