import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { recipeSchema, type Exclusion, type Recipe } from '../../core/curation/dataset.ts'
import { curationSettingsSchema, type CurationSettings } from '../../core/curation/settings.ts'
import { InputError } from '../../core/job/input-error.ts'
import { loadLandmarks } from '../cases/load-landmarks.ts'
import { readJson } from '../files/json-file.ts'
import type { CaseSources } from './case-sources.ts'
import { DATASET_FILES } from './layout.ts'

export interface RecipeChanges {
  /** What is left out is as in the folder's earlier run, or else the default. */
  readonly settings?: Partial<CurationSettings>
  /** Starts from the defaults, and allows settings that replace what the folder holds. */
  readonly replace?: boolean
  readonly exclude?: readonly Exclusion[]
  /** Earlier exclusions to lift. */
  readonly include?: readonly Omit<Exclusion, 'reason'>[]
}

/** The recipe of an earlier run. A folder without one must hold nothing that curation would overwrite. */
export async function earlierRecipe(folder: string): Promise<Recipe | null> {
  // Looked for before the recipe, which another shard may be writing just now, and always writes first.
  const { recipe, ...others } = DATASET_FILES
  const inTheWay = Object.values(others).find((name) => existsSync(join(folder, name)))
  if (existsSync(join(folder, recipe)))
    return readJson(join(folder, recipe), recipeSchema, 'Mend it, or choose an empty folder.')
  if (inTheWay)
    throw new InputError(
      `${folder} is not a data set, and its "${inTheWay}" would be overwritten. Choose an empty folder.`,
    )
  return null
}

export function settleSettings(folder: string, earlier: Recipe | null, changes: RecipeChanges): CurationSettings {
  const kept = changes.replace ? undefined : earlier?.settings
  const given = Object.entries(changes.settings ?? {}).filter(([, value]) => value !== undefined)
  const { data: settings, error } = curationSettingsSchema.safeParse({ ...kept, ...Object.fromEntries(given) })
  if (error)
    throw new InputError(`The setting ${String(error.issues[0].path[0])} is out of range. ${error.issues[0].message}.`)
  // Splits are drawn afresh on every run, so changing them replaces nothing.
  const changed = (Object.keys(settings) as (keyof CurationSettings)[]).find(
    (name) => kept && name !== 'split' && String(kept[name]) !== String(settings[name]),
  )
  if (changed)
    throw new InputError(
      `${folder} holds a data set whose ${changed} is ${String(kept?.[changed])}, not ${String(settings[changed])}. ` +
        'Choose another folder, or allow replacing it (--replace).',
    )
  return settings
}

/** Refuses a new exclusion that names nothing, since a mistyped one would leave the bad data in. */
export async function settleExclusions(
  earlier: readonly Exclusion[],
  { exclude = [], include = [] }: RecipeChanges,
  { sources }: CaseSources,
): Promise<Exclusion[]> {
  const same = (a: Omit<Exclusion, 'reason'>) => (b: Omit<Exclusion, 'reason'>) =>
    a.case === b.case && a.landmark === b.landmark
  for (const target of [...exclude, ...include.filter((lifted) => !earlier.some(same(lifted)))]) {
    const source = sources.find(({ id }) => id === target.case)
    if (!source) throw new InputError(`"${target.case}" is not among the cases to curate. Check its spelling.`)
    if (target.landmark === null || !source.files) continue
    const { length } = (await loadLandmarks(source.files)).pairs
    if (target.landmark > length)
      throw new InputError(`${target.case} has no landmark ${target.landmark}: they go from 1 to ${length}.`)
  }
  return [...earlier.filter((exclusion) => ![...exclude, ...include].some(same(exclusion))), ...exclude]
}
