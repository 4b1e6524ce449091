import type { Command } from 'commander'
import type { EstimatorOptions } from '../../core/assessment/estimators.ts'
import type { CaseFiles } from '../../core/cases/case-files.ts'
import { addCaseOptions, caseFilesOf } from '../case-options.ts'
import { addEstimatorOptions, addRegionOptions } from '../estimator-options.ts'

interface Options extends CaseFiles, EstimatorOptions {
  readonly out: string
  readonly tolerance: number
  readonly at?: string
  readonly roi?: string[]
  readonly margin?: number
  readonly includeIdentifiers?: boolean
  readonly json?: boolean
}

export default function declare(program: Command): void {
  const command = program.command('assess').description('show where and how far an MRI and an ultrasound disagree')
  addCaseOptions(command).requiredOption('--out <dir>', 'the folder for the maps and the report')
  addRegionOptions(addEstimatorOptions(command))
    .option('--at <file>', 'points at which to list the estimate; of pairs, the ultrasound’s')
    .option('--include-identifiers', 'put the files’ paths in the report')
    .option('--json', 'print JSON and nothing else')
    .action(async (options: Options) => {
      const { runJob } = await import('../run-job.ts')
      const result = await runJob(async (job) => {
        // Loaded once the job exists, so that its workers start meanwhile.
        const { assessFiles } = await import('../../engine/assess/assess-files.ts')
        return assessFiles(
          caseFilesOf(options),
          { ...options, toleranceMm: options.tolerance, marginMm: options.margin },
          job,
        )
      })
      if (options.json) console.log(JSON.stringify(result))
      else (await import('../print-assessment.ts')).printAssessment(result, options.out)
    })
}
