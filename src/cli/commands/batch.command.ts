import type { Command } from 'commander'
import type { EstimatorOptions } from '../../core/assessment/estimators.ts'
import type { CaseFiles } from '../../core/cases/case-files.ts'
import { CASE_OPTIONS, caseFilesOf } from '../case-options.ts'
import { addEstimatorOptions } from '../estimator-options.ts'

interface Options extends CaseFiles, EstimatorOptions {
  readonly out: string
  readonly tolerance: number
  readonly saveWork?: boolean
  readonly includeIdentifiers?: boolean
  readonly json?: boolean
}

const READING_OPTIONS = ['landmarkSpace', 'landmarkOrder', 'transformDirection', 'matrixSpace', 'fieldUnits'] as const

export default function declare(program: Command): void {
  const command = program
    .command('batch')
    .description('assess every case of a data set, and compare registration methods')
    .argument('<cases>', 'a RESECT, BITE or ReMIND2Reg folder, or a CSV manifest')
    .requiredOption('--out <dir>', 'the folder for the results; run again with the same one to resume')
  for (const name of READING_OPTIONS) command.addOption(CASE_OPTIONS[name]())
  addEstimatorOptions(command)
    .option('--save-work', 'also save each assessment beside its data, for the library in the window')
    .option('--include-identifiers', 'put the cases’ names and the files’ paths in the reports')
    .option('--json', 'print JSON and nothing else')
    .action(async (cases: string, options: Options) => {
      const { runJob } = await import('../run-job.ts')
      const { runBatch } = await import('../../engine/batch/run-batch.ts')
      const answer = await runJob((job) =>
        runBatch(cases, { ...options, toleranceMm: options.tolerance, reading: caseFilesOf(options) }, job),
      )
      if (options.json) console.log(JSON.stringify(answer))
      else (await import('../print-batch.ts')).printBatch(answer, options.out)
    })
}
