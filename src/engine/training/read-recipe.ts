import { InputError } from '../../core/job/input-error.ts'
import { trainingRecipeSchema, type TrainingRecipe } from '../../core/networks/recipe.ts'
import { RECIPE_NAMES } from '../../core/networks/recipe-names.ts'
import { readJson } from '../files/json-file.ts'
import { resourcePath } from '../files/resource-path.ts'

/** One of Shiftscope's own by its name, or a JSON file. */
export async function readRecipe(nameOrPath: string): Promise<TrainingRecipe> {
  if (nameOrPath === 'speckle')
    throw new InputError('The speckle network simulates its own data. Leave out the data set.')
  const own = RECIPE_NAMES.includes(nameOrPath)
  if (!own && /^[\w-]*$/.test(nameOrPath)) {
    throw new InputError(
      `There is no recipe "${nameOrPath}". Choose from ${RECIPE_NAMES.join(', ')}, or give a .json file.`,
    )
  }
  const path = own ? resourcePath(`recipes/${nameOrPath}.json`) : nameOrPath
  return readJson(path, trainingRecipeSchema, `Start from a copy of ${resourcePath('recipes/paper.json')}.`)
}
