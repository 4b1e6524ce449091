import type { Command } from 'commander'
import type { DeviceChoice } from '../../engine/networks/devices.ts'
import { deviceOption } from '../estimator-options.ts'
import { repeated } from '../option-parsers.ts'

interface Options {
  readonly out: string
  readonly model?: string[]
  readonly predictions?: string[]
  readonly device?: DeviceChoice
  readonly json?: boolean
}

export default function declareEvaluate(program: Command): void {
  program
    .command('evaluate')
    .description("score networks or other methods on a curated data set's test patients, beside the controls")
    .argument('<dataset>', 'a folder that curate wrote')
    .requiredOption('--out <folder>', 'for report.html, results.csv and predictions.csv')
    .option(
      '--model <path>',
      'a folder that train wrote, or a model file; may be repeated (default: the shipped model)',
      repeated(String),
    )
    .option(
      '--predictions <csv>',
      "another method's: the columns case, sample and errorMm; may be repeated",
      repeated(String),
    )
    .addOption(deviceOption())
    .option('--json', 'print the results as JSON')
    .action(async (dataset: string, { out, json, model, ...options }: Options) => {
      const [{ runJob }, { evaluateDataset }, { evaluationAsText }] = await Promise.all([
        import('../run-job.ts'),
        import('../../engine/evaluation/evaluate-dataset.ts'),
        import('../training-output.ts'),
      ])
      const summary = await runJob((job) => evaluateDataset(dataset, out, { ...options, models: model }, job))
      console.log(json ? JSON.stringify(summary) : evaluationAsText(summary))
    })
}
