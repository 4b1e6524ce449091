import { Option, type Command } from 'commander'
import type { Job } from '../../core/job/job.ts'
import { DEFAULT_OVERLAP_PERCENT, NOISE_MODELS } from '../../core/speckle/choices.ts'
import type { Extent, Region } from '../../core/speckle/settings.ts'
import type { StudySettings } from '../../core/speckle/study/study.ts'
import { nonNegativeNumber, wholeNumber } from '../option-parsers.ts'
import { addSourceOptions, extent, span, within, type SourceOptions } from '../speckle/options.ts'
import type * as Print from '../speckle/print.ts'

interface EstimateOptions extends SourceOptions, Partial<Region> {
  readonly patch?: Extent
  readonly independent?: boolean
  readonly csv?: string
}

/** `work` imports the engine, which then loads while the job's workers start. */
async function run<Result>(
  json: boolean | undefined,
  work: (job: Job) => Promise<Result>,
  asText: (print: typeof Print, result: Result) => string,
): Promise<void> {
  const result = await (await import('../run-job.ts')).runJob(work)
  console.log(json ? JSON.stringify(result) : asText(await import('../speckle/print.ts'), result))
}

export default function declareSpeckle(program: Command): void {
  const speckle = program
    .command('speckle')
    .description('estimate Homodyned-K parameters, with their uncertainty, from RF, IQ or an envelope')

  addSourceOptions(speckle.command('estimate').description('estimate a region of each frame, or each column of a CSV'))
    .option('--samples <from:to>', 'the region’s depth (default: all)', span)
    .option('--lines <from:to>', 'the region’s lines (default: all)', span)
    .option('--ellipse', 'take the ellipse within the region')
    .option('--patch <SAMPLESxLINES>', 'split the region into repeated patches', extent)
    .option('--independent', 'the samples are independent and their order means nothing')
    .option('--csv <file>', 'also write the estimates as a table')
    .action((path: string, options: EstimateOptions) =>
      run(
        options.json,
        async (job) =>
          (await import('../../engine/speckle/estimate-file.ts')).estimateFile({ ...options, path }, options, job),
        (print, result) => print.estimatesAsText(result),
      ),
    )

  addSourceOptions(speckle.command('map').description('map each frame with a sliding window'))
    .requiredOption('--out <folder>', 'for the maps and the report')
    .option('--window <SAMPLESxLINES>', '(default: 16 to 32 resolution cells each way)', extent)
    .option('--overlap <percent>', 'of neighbouring windows', within(nonNegativeNumber, 0, 99), DEFAULT_OVERLAP_PERCENT)
    .action((path: string, options: SourceOptions & { out: string; window?: Extent; overlap: number }) =>
      run(
        options.json,
        async (job) =>
          (await import('../../engine/speckle/map-file.ts')).mapFile(
            { ...options, path },
            { ...options, overlapPercent: options.overlap },
            job,
          ),
        (print, result) => print.mapAsText(result, options.out),
      ),
    )

  speckle
    .command('reproduce')
    .description('run the simulation study of Ameri et al. 2024 to a report')
    .option('--out <folder>', 'for the report', 'speckle-study')
    .option('--samples <n>', 'in each set', wholeNumber, 1024)
    .addOption(
      new Option('--noise <where>', 'added to the envelope, or before detection')
        .choices(NOISE_MODELS)
        .default('envelope'),
    )
    .option('--seed <n>', 'decides every random draw', wholeNumber, 0)
    .option('--model <file>', 'a model that "train --recipe speckle" wrote')
    .option('--json', 'print JSON and nothing else')
    .action((options: StudySettings & { out: string; model?: string; json?: boolean }) =>
      run(
        options.json,
        async (job) => (await import('../../engine/speckle/reproduce.ts')).reproduceStudy(options, job),
        (print, result) => print.studyAsText(result),
      ),
    )

  speckle
    .command('demo')
    .description('write a simulated phantom with three layers and an inclusion, as IQ')
    .option('--out <file>', 'a .mha file', 'speckle-phantom.mha')
    .option('--seed <n>', 'decides the speckle', wholeNumber, 0)
    .action(async ({ out, seed }: { out: string; seed: number }) => {
      await (await import('../../engine/speckle/write-phantom.ts')).writePhantom(out, seed)
      console.log(`The phantom is ${out}. Map it with "shiftscope speckle map" and --signal iq.`)
    })
}
