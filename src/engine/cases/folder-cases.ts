import { existsSync } from 'node:fs'
import { relative } from 'node:path'
import type { FoundCase, SkippedCase } from '../../core/cases/found-case.ts'
import { assembleCase } from './assemble-case.ts'
import { groups } from '../../core/numeric/groups.ts'
import { easyResectLandmarks, recogniseFile, type CaseFile } from './layouts.ts'
import { listFiles } from './list-files.ts'

/** The cases of the public data sets under a folder, recognised by their file names. */
export function folderCases(root: string): (FoundCase | SkippedCase)[] {
  const { files, unreadable } = listFiles(root)
  const recognised = files.flatMap((path) => recogniseFile(path) ?? [])
  return [
    ...groups(recognised, ({ id }) => id).flatMap((ofCase) => bestCopy(root, ofCase)),
    ...unreadable.map((folder) => ({
      id: relative(root, folder) || root,
      reason: 'This folder cannot be read. Check its permissions.',
    })),
  ]
}

/** Lower is better: the original before a resized copy, and NIfTI before other formats. */
const preference = ({ collection, path }: CaseFile): number =>
  (collection === 'EASY-RESECT' ? 2 : 0) + (/\.(nii|nii\.gz|tag)$/i.test(path) ? 0 : 1)

/** RESECT ships each case twice, and one patient must not count as two. */
function bestCopy(root: string, files: readonly CaseFile[]): (FoundCase | SkippedCase)[] {
  const landmarksLast = (file: CaseFile): number => (file.role === 'landmarks' ? 4 : preference(file))
  const sorted = files.toSorted((a, b) => landmarksLast(a) - landmarksLast(b))
  const copies = groups(sorted, ({ home }) => home).map((copy) => ({ home: copy[0].home, found: caseOf(copy) }))
  const [best, ...others] = copies.filter(({ found }) => 'mris' in found)
  if (!best) return [copies[0].found]
  const place = (home: string): string => relative(root, home) || root
  const reason = `It is a second copy of the case in ${place(best.home)}. If it is another patient, list both in a manifest.`
  return [best.found, ...others.map(({ home, found }) => ({ id: `${found.id} in ${place(home)}`, reason }))]
}

function caseOf(files: readonly CaseFile[]): FoundCase | SkippedCase {
  const { id, patient, collection } = files[0]
  // The same image may be there in two formats.
  const images = groups(files, ({ path }) => path.replace(/(-resize)?\.\w+(\.gz)?$/i, '')).map(([first]) => first)
  const landmarksOf = (stage: string): string | null => {
    const own = files.find((file) => file.role === 'landmarks' && file.stage === stage)
    if (own || collection !== 'EASY-RESECT' || stage !== 'before') return own?.path ?? null
    const central = easyResectLandmarks(files[0])
    return existsSync(central) ? central : null
  }
  return assembleCase({
    id,
    patient,
    collection,
    mris: images.flatMap((file) => (file.role === 'mri' ? { contrast: file.contrast, path: file.path } : [])),
    sweeps: images.flatMap((file) =>
      file.role === 'us'
        ? { stage: file.stage, path: file.path, landmarks: landmarksOf(file.stage), registrations: [] }
        : [],
    ),
    notes: [],
  })
}
