import type { PATH_FIELDS } from './case-files.ts'

export type FileRole = (typeof PATH_FIELDS)[number] | 'mask'
export type FileRoles = Partial<Record<FileRole, string>>

export const fileName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path
export const fileStem = (path: string): string => fileName(path).replace(/(\.mrk)?\.\w+(\.gz)?$/i, '')

/** Words are split at capitals too, as in `beforeUS`. */
function hasWord(path: string, words: RegExp): boolean {
  return fileStem(path)
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .split(/[^a-z0-9]+/i)
    .some((word) => words.test(word))
}

const isUs = (path: string): boolean => hasWord(path, /^((3d)?i?us(\d.*)?|ultrasound|sweep\d*)$/i)
const isMri = (path: string): boolean => hasWord(path, /^(mri?|flair|t[12]\w*|mprage)$/i)

function roleOf(path: string, pointFiles: number): FileRole | undefined {
  if (holdsPoints(path))
    return pointFiles === 1 ? 'landmarks' : isUs(path) ? 'usLandmarks' : isMri(path) ? 'mriLandmarks' : undefined
  if (/\.(tfm|h5|mat|xfm|txt)$/i.test(path) || hasWord(path, /^(disp\w*|warp|field)$/i)) return 'transform'
  if (hasWord(path, /^(mask|seg\w*|labels?|tumou?r)$/i)) return 'mask'
  return isUs(path) === isMri(path) ? undefined : isUs(path) ? 'us' : 'mri'
}

const holdsPoints = (path: string): boolean => /\.(tag|fcsv|json|csv|tsv)$/i.test(path)

/** What each file is, going by its name. Unless `sure`, some were placed by guesswork and the user must confirm. */
export function guessRoles(paths: readonly string[]): { roles: FileRoles; sure: boolean } {
  const pointFiles = paths.filter(holdsPoints).length
  const roles: FileRoles = {}
  const unplaced = paths.filter((path) => {
    const role = roleOf(path, pointFiles)
    return role === undefined || (roles[role] ??= path) !== path
  })
  for (const path of unplaced) {
    const places = holdsPoints(path) ? (['mriLandmarks', 'usLandmarks'] as const) : (['mri', 'us'] as const)
    const free = places.find((role) => !roles[role])
    if (free) roles[free] = path
  }
  return { roles, sure: unplaced.length === 0 }
}
