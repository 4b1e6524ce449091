import { InputError } from '../../core/job/input-error.ts'
import { speckleRecipeSchema } from '../../core/speckle/network/model.ts'
import { readJson } from '../../engine/files/json-file.ts'
import { resourcePath } from '../../engine/files/resource-path.ts'
import { trainSpeckle } from '../../engine/speckle/train-speckle.ts'
import { runJob } from '../run-job.ts'
import { commandLine } from '../training-output.ts'

interface Options {
  readonly out: string
  readonly recipe: string
  readonly epochs?: number
  readonly seed: number
  readonly json?: boolean
}

/** `train` without a data set. */
export async function trainSpeckleNetwork({ out, recipe: name, epochs, seed, json }: Options): Promise<void> {
  const cure =
    'Only the speckle network trains without a data set: give the folder that curate wrote, or --recipe speckle.'
  if (name !== 'speckle' && !/\.json$/i.test(name)) throw new InputError(cure)
  const read = await readJson(
    name === 'speckle' ? resourcePath('recipes/speckle.json') : name,
    speckleRecipeSchema,
    cure,
  )
  const recipe = { ...read, training: { ...read.training, epochs: epochs ?? read.training.epochs } }
  const { path, card } = await runJob((job) => trainSpeckle(recipe, { folder: out, seed, command: commandLine() }, job))
  if (json) return console.log(JSON.stringify({ path, card }))
  for (const { on, figures } of card.accuracy)
    console.log(
      `${on}: ${Object.entries(figures)
        .map(([figure, value]) => `${figure} ${value?.toFixed(3)}`)
        .join(', ')}`,
    )
  console.log(`The model is ${path}, with its card and curves beside it.`)
}
