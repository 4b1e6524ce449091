import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { z } from 'zod'
import { CASE_WORK_VERSION, caseWorkSchema, type CaseWork } from '../../core/cases/case-work.ts'
import { mapSources } from '../../core/cases/work-sources.ts'
import { InputError } from '../../core/job/input-error.ts'
import { portablePath } from '../files/portable-path.ts'
import { fingerprint, readPacked, writePacked } from './packed-json.ts'
import { addReviews, readReviews } from './reviews.ts'
import { inTurn, WORK_FILE, writeTo, type WorkPlace } from './work-place.ts'

/** What the file holds besides the work. */
const envelopeSchema = z.looseObject({
  savedAt: z.iso.datetime(),
  /** Where the MRI's folder was, to find files that did not move with it. */
  base: z.string(),
})

export interface SavedWork {
  readonly work: CaseWork
  readonly savedAt: string
  readonly base: string
  readonly folder: string
}

/** As saved: with relative paths, and without its reviews. */
function readWorkFile(folder: string): SavedWork {
  const path = join(folder, WORK_FILE)
  try {
    const saved = readPacked(folder, WORK_FILE)
    if (z.object({ version: z.number() }).parse(saved).version > CASE_WORK_VERSION)
      throw new InputError(`${path}: This work was saved by a newer Shiftscope. Update to open it.`)
    const { savedAt, base, ...work } = envelopeSchema.parse(saved)
    return { work: caseWorkSchema.parse({ ...work, reviews: [] }), savedAt, base, folder }
  } catch (cause) {
    if (cause instanceof InputError && cause.message.startsWith(path)) throw cause
    throw new InputError(
      `${path}: The saved work is damaged or unreadable. Restore its folder from a backup, or move this file away to start afresh.`,
      { cause },
    )
  }
}

/** The newest work on an MRI, with every review; null when there is none. */
export function readWork(place: WorkPlace): SavedWork | null {
  const copies = place.folders.filter((folder) => existsSync(join(folder, WORK_FILE))).map(readWorkFile)
  const newest = copies.sort((a, b) => a.savedAt.localeCompare(b.savedAt)).at(-1)
  if (!newest) return null
  const located = mapSources(newest.work, (file) => {
    const candidates = [place.base, newest.base].map((base) => resolve(base, file.path))
    return { ...file, path: candidates.find((path) => existsSync(path)) ?? candidates[0] }
  })
  // An MRI that was renamed along with its work is still the one that the work is on.
  return { ...newest, work: { ...located, mri: { ...located.mri, path: place.mriPath }, reviews: readReviews(place) } }
}

async function writeWork(work: CaseWork, place: WorkPlace): Promise<string> {
  const { reviews, ...rest } = mapSources(work, (file) => ({ ...file, path: portablePath(place.base, file.path) }))
  await addReviews(place, reviews)
  return writeTo(place, async (folder) => {
    await writePacked(folder, WORK_FILE, { ...rest, savedAt: new Date().toISOString(), base: place.base })
    return folder
  })
}

/**
 * Gives the folder that it was saved in. Whenever this is interrupted, the previous save is left whole. Sweeps that the
 * queue has added meanwhile stay, unless they are among `removedSweepIds`.
 */
export function saveWork(work: CaseWork, place: WorkPlace, removedSweepIds: readonly string[] = []): Promise<string> {
  return inTurn(place, () => {
    // This throws for work that cannot be read, which must not be replaced by work that was begun without it.
    const saved = readWork(place)?.work.sweeps ?? []
    const known = new Set([...work.sweeps.map(({ id }) => id), ...removedSweepIds])
    return writeWork({ ...work, sweeps: [...work.sweeps, ...saved.filter(({ id }) => !known.has(id))] }, place)
  })
}

/** Saves what `change` makes of the saved work, with no other save of this process in between. */
export function updateWork(place: WorkPlace, change: (saved: CaseWork | undefined) => CaseWork): Promise<CaseWork> {
  return inTurn(place, async () => {
    const saved = readWork(place)?.work
    const work = change(saved)
    if (!saved || fingerprint(work) !== fingerprint(saved)) await writeWork(work, place)
    return work
  })
}
