import { statSync } from 'node:fs'
import { guessRoles } from '../../core/cases/guess-roles.ts'
import { InputError } from '../../core/job/input-error.ts'
import { findCases } from '../../engine/cases/find-cases.ts'
import { listFiles } from '../../engine/cases/list-files.ts'
import type { Identified } from '../../ipc/review-calls.ts'

const CASE_FILE = /\.(nii|mnc|nrrd|nhdr|mha|mhd|tag|fcsv|mrk\.json)(\.gz)?$/i
const MOST_FILES_OF_A_CASE = 12

/** What the user has handed over: a data set or manifest, or the files of one case. */
export async function identifyPaths(paths: string[]): Promise<Identified> {
  const entries = paths.map((path) => statSync(path, { throwIfNoEntry: false }))
  if (entries.includes(undefined))
    throw new InputError(`${paths[entries.indexOf(undefined)]}: There is no such file or folder. Check the name.`)
  const [only] = paths
  const isFolder = entries[0]!.isDirectory()
  if (paths.length > 1 || !(isFolder || /manifest.*\.csv$/i.test(only))) return { kind: 'files', ...guessRoles(paths) }
  try {
    return { kind: 'cases', ...(await findCases(only)) }
  } catch (error) {
    if (!isFolder || !(error instanceof InputError)) throw error
    const { files } = listFiles(only)
    const known = files.filter((path) => CASE_FILE.test(path))
    if (
      files.length === 0 ||
      known.length > MOST_FILES_OF_A_CASE ||
      files.some((path) => path.endsWith('manifest.csv'))
    )
      throw error
    // A folder with no such files may be a DICOM series.
    return { kind: 'files', ...guessRoles(known.length > 0 ? known : paths) }
  }
}
