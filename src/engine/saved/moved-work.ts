import { existsSync, readFileSync } from 'node:fs'
import { rename } from 'node:fs/promises'
import { basename, join, resolve } from 'node:path'
import { z } from 'zod'
import { caseWorkSchema, type SourceFile } from '../../core/work/case-work.ts'
import { currentHashes } from '../formats/current-hashes.ts'
import { savedNames } from './reviews.ts'
import { WORK_FILE, workPlace, type WorkStore } from './work-place.ts'

/** Private work whose MRI is no longer where it was, as when a read-only disk is mounted somewhere else. */
export interface StrandedWork {
  readonly folder: string
  readonly mri: SourceFile
}

const originSchema = z.object({ base: z.string(), mri: caseWorkSchema.shape.mri })

/** By the MRI's file name. `present` are folders that are known to be in use, and need not be read. */
export function strandedWork({ privateFolder }: WorkStore, present = new Set<string>()): Map<string, StrandedWork[]> {
  const byName = new Map<string, StrandedWork[]>()
  if (!privateFolder) return byName
  for (const folder of savedNames(privateFolder).map((name) => join(privateFolder, name))) {
    if (present.has(folder)) continue
    try {
      const { base, mri } = originSchema.parse(JSON.parse(readFileSync(join(folder, WORK_FILE), 'utf8')))
      if (!existsSync(resolve(base, mri.path))) byName.getOrInsert(mri.path, []).push({ folder, mri })
    } catch {
      // Damaged work is reported when its own case is opened.
    }
  }
  return byName
}

/** Brings stranded work to an MRI that has none, if the two have the same name and the same hash. */
export async function reclaimWork(mri: SourceFile, store: WorkStore): Promise<void> {
  const { folders } = workPlace(mri, store)
  const ownFolder = folders[folders.length - 1]
  if (folders.some((folder) => existsSync(folder))) return
  const candidates = strandedWork(store).get(basename(mri.path))
  if (!candidates) return
  const hash = (await currentHashes([mri.path]))[mri.path]
  const match = candidates.find((other) => other.mri.sha256 === hash && other.mri.series === mri.series)
  if (match) await rename(match.folder, ownFolder)
}
