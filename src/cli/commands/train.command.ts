import type { Command } from 'commander'
import { RECIPE_NAMES } from '../../core/networks/recipe-names.ts'
import { countingNumber, repeated, wholeNumber } from '../option-parsers.ts'

interface Options {
  readonly out: string
  readonly recipe: string
  readonly epochs?: number
  readonly seed: number
  readonly brains?: string
  readonly credit?: string[]
  readonly json?: boolean
}

export default function declareTrain(program: Command): void {
  program
    .command('train')
    .description('train a network on a curated data set, and save it as ONNX with its model card')
    .argument('[dataset]', 'a folder that curate wrote; left out for the speckle network, which simulates its own')
    .requiredOption('--out <folder>', 'for the model, its curves and its checkpoint; an earlier run there is resumed')
    .option('--recipe <name>', `${RECIPE_NAMES.join(', ')}, speckle, or a JSON file`, 'shipped')
    .option('--brains <folder>', 'skull-stripped MRIs to simulate more patients from')
    .option('--epochs <n>', "in place of the recipe's", countingNumber)
    .option('--seed <n>', 'decides the starting weights and every random draw', wholeNumber, 0)
    .option('--credit <text>', "a line of credit for the model's card; may be repeated", repeated(String))
    .option('--json', 'print the path and the card as JSON')
    .action(async (dataset: string | undefined, given: Options) => {
      if (dataset === undefined) return (await import('../speckle/train.ts')).trainSpeckleNetwork(given)
      const { out, json, recipe: name, epochs, ...options } = given
      const [{ runJob }, { readRecipe }, { trainDataset }, { commandLine, trainingAsText }] = await Promise.all([
        import('../run-job.ts'),
        import('../../engine/training/read-recipe.ts'),
        import('../../engine/training/train-dataset.ts'),
        import('../training-output.ts'),
      ])
      const read = await readRecipe(name)
      const recipe = { ...read, training: { ...read.training, epochs: epochs ?? read.training.epochs } }
      const models = await runJob((job) =>
        trainDataset(dataset, out, { ...options, recipe, command: commandLine() }, job),
      )
      console.log(json ? JSON.stringify(models.at(-1)) : trainingAsText(models.at(-1)!))
    })
}
