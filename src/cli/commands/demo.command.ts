import { join } from 'node:path'
import { InvalidArgumentError, Option, type Command } from 'commander'
import type { EstimatorOptions } from '../../core/assessment/estimators.ts'
import { partOf } from '../../core/job/job.ts'
import { addEstimatorOptions } from '../estimator-options.ts'
import { nonNegativeNumber, wholeNumber } from '../option-parsers.ts'

interface Options extends EstimatorOptions {
  readonly out: string
  readonly seed?: number
  readonly shift?: number
  readonly fullSize?: boolean
  readonly assess: boolean
  readonly operation?: boolean
  readonly pause: number
  readonly tolerance: number
  readonly json?: boolean
}

const LARGEST_SHIFT_MM = 50

function shiftMm(text: string): number {
  const value = nonNegativeNumber(text)
  if (value > LARGEST_SHIFT_MM) throw new InvalidArgumentError(`It must be at most ${LARGEST_SHIFT_MM}.`)
  return value
}

export default function declare(program: Command): void {
  const command = program
    .command('demo')
    .description('make a synthetic case with a known brain shift, and assess it')
    .option('--out <dir>', 'the folder to put the case in', 'shiftscope-demo')
    .option('--seed <n>', 'each seed is another head; 1 by default', wholeNumber)
    .option('--shift <mm>', `the true mean error, from 0 to ${LARGEST_SHIFT_MM}; 5 by default`, shiftMm)
    .option('--full-size', 'as large as a scanner’s own files, for benchmarks')
    .option('--no-assess', 'only write the case')
    .addOption(
      new Option('--operation', 'play a whole operation over OpenIGTLink, as `live` would see it').conflicts([
        'shift',
        'assess',
      ]),
    )
    .option('--pause <seconds>', 'between the sweeps of an operation', nonNegativeNumber, 1)
  addEstimatorOptions(command)
    .option('--json', 'print JSON and nothing else')
    .action(async (options: Options) => {
      if (options.operation) return (await import('../run-live.ts')).runSimulatedOperation(options)
      const { runJob } = await import('../run-job.ts')
      const result = await runJob(async (job) => {
        const { writeDemo } = await import('../../engine/demo/write-demo-case.ts')
        const written = options.assess ? 0.6 : 1
        const simulation = { seed: options.seed, fullSize: options.fullSize, shift: { meanMm: options.shift } }
        const demo = await writeDemo(options.out, simulation, partOf(job, 0, written))
        if (!options.assess) return { ...demo, assessmentFolder: null, assessment: null }
        const { assessFiles } = await import('../../engine/assess/assess-files.ts')
        const out = join(demo.folder, 'Assessment')
        const request = { ...options, out, toleranceMm: options.tolerance }
        return {
          ...demo,
          assessmentFolder: out,
          assessment: await assessFiles(demo.files, request, partOf(job, written, 1)),
        }
      })
      if (options.json) return console.log(JSON.stringify(result))
      const { intervalInWords, millimetres } = await import('../../core/display/words.ts')
      const { folder, truth } = result
      console.log(`A synthetic case, not a patient, is in ${folder}`)
      console.log(
        `Its true error is ${millimetres(truth.meanErrorMm)} on average, and runs from ${intervalInWords(truth.rangeMm)}.`,
      )
      if (!result.assessment) return
      console.log('From the two images alone, Shiftscope finds:\n')
      const { printAssessment } = await import('../print-assessment.ts')
      printAssessment(result.assessment, result.assessmentFolder)
    })
}
