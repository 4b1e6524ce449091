import { Option, type Command } from 'commander'
import { SPLIT_SCHEMES } from '../../core/curation/choices.ts'
import type { ReproduceOptions } from '../../engine/evaluation/reproduce.ts'
import { deviceOption } from '../estimator-options.ts'
import { repeated, wholeNumber } from '../option-parsers.ts'

type Options = Omit<ReproduceOptions, 'command' | 'recipes'> & {
  readonly recipe?: string[]
  readonly out?: string
  readonly json?: boolean
}

export default function declareReproduce(program: Command): void {
  program
    .command('reproduce')
    .description('run the FocalErrorNet study: curate, train and evaluate; it takes days without a GPU, unless --quick')
    .argument('<cases>', 'a RESECT, EASY-RESECT or BITE folder, or a CSV manifest')
    .option('--out <folder>', 'an earlier run there is resumed (default: shiftscope-study, or shiftscope-study-quick)')
    .option('--quick', 'small networks, briefly trained: a try of a few minutes')
    .option(
      '--recipe <name>',
      'a recipe to train in place of paper, baseline and shipped; may be repeated',
      repeated(String),
    )
    .option('--seed <n>', 'decides the data set and the training', wholeNumber, 0)
    .option('--deformations <n>', 'for each case and protocol (default: 10, or fewer with --quick)', wholeNumber)
    .addOption(
      new Option('--split <scheme>', 'by patient (default: 60/20/20, or leave-one-out below 8 patients)').choices(
        SPLIT_SCHEMES,
      ),
    )
    .option('--brains <folder>', 'skull-stripped MRIs to simulate more patients from, for the shipped variant')
    .addOption(deviceOption())
    .option('--json', 'print the results as JSON')
    .action(async (cases: string, { out, json, recipe, ...options }: Options) => {
      const [{ runJob }, { reproduce }, { commandLine, evaluationAsText }] = await Promise.all([
        import('../run-job.ts'),
        import('../../engine/evaluation/reproduce.ts'),
        import('../training-output.ts'),
      ])
      const folder = out ?? (options.quick ? 'shiftscope-study-quick' : 'shiftscope-study')
      const summary = await runJob((job) =>
        reproduce(cases, folder, { ...options, recipes: recipe, command: commandLine() }, job),
      )
      console.log(json ? JSON.stringify(summary) : evaluationAsText(summary))
    })
}
