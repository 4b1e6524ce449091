import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { z } from 'zod'
import manifest from '#package' with { type: 'json' }
import { caseStatusSchema, type CaseStatus } from '../../core/library/case-status.ts'
import { workPaths } from '../../core/work/work-sources.ts'
import { currentHashes, currentStamps, stampOf } from '../formats/current-hashes.ts'
import { portablePath } from '../files/portable-path.ts'
import { readCached, writePacked } from './packed-json.ts'
import { RESULTS_FOLDER } from './results.ts'
import { REVIEWS_FOLDER } from './reviews.ts'
import { readWork } from './work-file.ts'
import { inTurn, WORK_FILE, writeTo, type WorkPlace } from './work-place.ts'
import { workStatus } from './work-status.ts'

const STATUS_FILE = 'status.json'

/** A status holds for as long as no file that it was worked out from has been touched. */
const cacheSchema = z.object({
  version: z.literal(1),
  software: z.literal(manifest.version),
  sourceStamps: z.array(z.tuple([z.string(), z.string()])),
  workStamp: z.string(),
  resultStamp: z.string(),
  status: caseStatusSchema,
})

const stampIn = (folders: readonly string[], ...names: string[]): string =>
  folders
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => names.map((name) => stampOf(join(folder, name))))
    .join()

function withPaths(status: CaseStatus, change: (path: string) => string): CaseStatus {
  const sweeps = status.sweeps.map((sweep) => ({
    ...sweep,
    usPath: change(sweep.usPath),
    registrations: sweep.registrations.map((entry) => ({
      ...entry,
      rootPath: entry.rootPath && change(entry.rootPath),
    })),
  }))
  return { ...status, sweeps }
}

/** Reads one small file and no source, so a whole library takes a moment. Null when no work is saved. */
export function quickStatus({ base, folders }: WorkPlace): CaseStatus | 'unchecked' | null {
  const present = folders.filter((folder) => existsSync(folder))
  if (present.length === 0) return null
  const [workStamp, resultStamp] = [stampIn(present, WORK_FILE, REVIEWS_FOLDER), stampIn(present, RESULTS_FOLDER)]
  for (const folder of present) {
    const cache = readCached(folder, STATUS_FILE, cacheSchema)
    if (cache?.workStamp !== workStamp || cache.resultStamp !== resultStamp) continue
    if (cache.sourceStamps.every(([path, stamp]) => stampOf(resolve(base, path)) === stamp))
      return withPaths(cache.status, (path) => resolve(base, path))
  }
  return 'unchecked'
}

/** Hashes the sources, judges again what needs it, and leaves the answer for `quickStatus`. */
export async function checkedStatus(place: WorkPlace): Promise<CaseStatus | null> {
  // After any save that is under way.
  await inTurn(place, () => Promise.resolve())
  const workStamp = stampIn(place.folders, WORK_FILE, REVIEWS_FOLDER)
  const work = readWork(place)?.work
  if (!work) return null
  const portable = (path: string): string => portablePath(place.base, path)
  const sourceStamps = (await currentStamps(workPaths(work))).map(([path, stamp]) => [portable(path), stamp])
  const status = await workStatus(place, work, await currentHashes(workPaths(work)))
  const resultStamp = stampIn(place.folders, RESULTS_FOLDER)
  const cache = {
    version: 1,
    software: manifest.version,
    sourceStamps,
    workStamp,
    resultStamp,
    status: withPaths(status, portable),
  }
  await writeTo(place, (folder) => writePacked(folder, STATUS_FILE, cache))
  return status
}
