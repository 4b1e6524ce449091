import { statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { FoundCases } from '../../core/cases/found-case.ts'
import { InputError } from '../../core/job/input-error.ts'
import { folderCases } from './folder-cases.ts'
import { manifestCases } from './manifest-cases.ts'

const MANIFEST_NAME = 'manifest.csv'
const { compare } = new Intl.Collator('en', { numeric: true })

/**
 * The cases in a CSV manifest, or in a folder: by its `manifest.csv`, or else by the file names of RESECT, EASY-RESECT,
 * BITE and ReMIND2Reg. No image is opened. Throws an `InputError` when nothing there even resembles a case.
 */
export async function findCases(folderOrManifest: string): Promise<FoundCases> {
  const path = resolve(folderOrManifest)
  const kind = statSync(path, { throwIfNoEntry: false })
  if (!kind) throw new InputError(`${path} does not exist. Give a data set's folder or a CSV manifest.`)
  const manifest = kind.isDirectory() ? join(path, MANIFEST_NAME) : path
  const entries = statSync(manifest, { throwIfNoEntry: false }) ? await manifestCases(manifest) : folderCases(path)
  if (entries.length === 0)
    throw new InputError(
      `${path} holds no cases. Give a RESECT, EASY-RESECT, BITE or ReMIND2Reg folder with its file names unchanged, ` +
        'or a CSV manifest with the columns id, mri, us and landmarks.',
    )
  const sorted = entries.toSorted((a, b) => compare(a.id, b.id))
  return { cases: sorted.filter((entry) => 'mris' in entry), skipped: sorted.filter((entry) => 'reason' in entry) }
}
