import { existsSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { z } from 'zod'
import { CASE_WORK_VERSION, caseWorkSchema, type CaseWork } from '../../core/work/case-work.ts'
import { mapSources, withHashes, type Hashes } from '../../core/work/work-sources.ts'
import { InputError } from '../../core/job/input-error.ts'
import { portablePath } from '../files/portable-path.ts'
import { mergeEdits, type MergedEdits } from './merge-edits.ts'
import { fingerprint, readPacked, writePacked } from './packed-json.ts'
import { addReviews, readReviews } from './reviews.ts'
import { inTurn, whileLocked, WORK_FILE, writeTo, type WorkPlace } from './work-place.ts'

/** What the file holds besides the work. */
const envelopeSchema = z.looseObject({
  savedAt: z.iso.datetime(),
  /** Where the MRI's folder was, to find files that did not move with it. */
  base: z.string(),
  /** In a private copy: the work beside the data that it has taken in, which another account may go on editing. */
  forkedFrom: caseWorkSchema.nullish(),
})

interface Copy extends Pick<z.infer<typeof envelopeSchema>, 'savedAt' | 'forkedFrom'> {
  readonly work: CaseWork
  readonly folder: string
}

export interface SavedWork extends Copy {
  /** The work beside the data, as it is without the private copy. */
  readonly shared: CaseWork | null
}

function located(work: CaseWork, place: WorkPlace, savedBase: string): CaseWork {
  const found = mapSources(work, (file) => {
    const candidates = [place.base, savedBase].map((base) => resolve(base, file.path))
    return { ...file, path: candidates.find((path) => existsSync(path)) ?? candidates[0] }
  })
  // An MRI that was renamed along with its work is still the one that the work is on.
  return { ...found, mri: { ...found.mri, path: place.mriPath } }
}

/** Without its reviews. */
function readCopy(folder: string, place: WorkPlace): Copy | undefined {
  const path = join(folder, WORK_FILE)
  if (!existsSync(path)) return undefined
  try {
    const saved = readPacked(folder, WORK_FILE)
    if (z.object({ version: z.number() }).parse(saved).version > CASE_WORK_VERSION)
      throw new InputError(`${path}: This work was saved by a newer Shiftscope. Update to open it.`)
    const { savedAt, base, forkedFrom, ...rest } = envelopeSchema.parse(saved)
    const work = located(caseWorkSchema.parse({ ...rest, reviews: [] }), place, base)
    return { work, savedAt, folder, forkedFrom: forkedFrom && located(forkedFrom, place, base) }
  } catch (cause) {
    if (cause instanceof InputError && cause.message.startsWith(path)) throw cause
    throw new InputError(
      `${path}: The saved work is damaged or unreadable. Restore its folder from a backup, or move this file away to start afresh.`,
      { cause },
    )
  }
}

/** All the work on an MRI, with every review; null when there is none. */
export function readWork(place: WorkPlace): SavedWork | null {
  const [shared, own] = place.folders.map((folder) => readCopy(folder, place))
  const copy = own && (!shared || own.forkedFrom !== undefined || own.savedAt >= shared.savedAt) ? own : shared
  if (!copy) return null
  const work =
    shared && own?.forkedFrom !== undefined ? mergeEdits(own.forkedFrom, own.work, shared.work).work : copy.work
  return { ...copy, work: { ...work, reviews: readReviews(place) }, shared: shared?.work ?? null }
}

/** Whenever this is interrupted, the previous save is left whole. */
async function writeWork(work: CaseWork, saved: SavedWork | null, place: WorkPlace, folder: string): Promise<void> {
  const portable = (stored: CaseWork): CaseWork =>
    mapSources(stored, (file) => ({ ...file, path: portablePath(place.base, file.path) }))
  const { reviews, ...rest } = portable(work)
  const isPrivate = folder !== place.folders[0]
  const fork = isPrivate && { forkedFrom: saved?.shared ? portable(saved.shared) : null }
  await addReviews(place, reviews)
  await writePacked(folder, WORK_FILE, { ...rest, savedAt: new Date().toISOString(), base: place.base, ...fork })
  // The private copy's edits are now beside the data.
  if (!isPrivate && saved?.forkedFrom !== undefined) await rm(join(saved.folder, WORK_FILE), { force: true })
}

/** Reading throws for damaged work, which must not be replaced by work that was begun without it. */
function withSaved<Result>(
  place: WorkPlace,
  act: (saved: SavedWork | null, folder: string) => Promise<Result>,
): Promise<Result> {
  return inTurn(place, () => writeTo(place, (folder) => whileLocked(folder, () => act(readWork(place), folder))))
}

export interface Edits {
  /** The saved work that they began from, or null if there was none. Left out, they replace what is saved. */
  readonly base?: CaseWork | null
  /** For files whose hash the work has yet to record. */
  readonly hashes?: Hashes
  /** Where someone else has changed the same thing, these edits replace theirs. */
  readonly overrule?: boolean
}

/** Adds the edits to what others have saved meanwhile. If there are conflicts, nothing is saved. */
export function saveWork(
  edited: CaseWork,
  place: WorkPlace,
  { base, hashes = {}, overrule }: Edits = {},
): Promise<MergedEdits & { readonly folder: string }> {
  return withSaved(place, async (saved, folder) => {
    const { work, conflicts } =
      saved && base !== undefined
        ? mergeEdits(base && withHashes(base, hashes), edited, withHashes(saved.work, hashes))
        : { work: edited, conflicts: [] }
    if (conflicts.length > 0 && !overrule) return { work, conflicts, folder }
    await writeWork(work, saved, place, folder)
    return { work, conflicts: [], folder }
  })
}

/** Saves what `change` makes of the saved work, with no other save in between. */
export function updateWork(place: WorkPlace, change: (saved: CaseWork | undefined) => CaseWork): Promise<CaseWork> {
  return withSaved(place, async (saved, folder) => {
    const work = change(saved?.work)
    if (!saved || fingerprint(work) !== fingerprint(saved.work)) await writeWork(work, saved, place, folder)
    return work
  })
}
