import type { Command } from 'commander'
import type { CaseFiles } from '../../core/cases/case-files.ts'
import { millimetres, percent } from '../../core/display/words.ts'
import type { Calibration } from '../../engine/assess/calibrate-site.ts'
import { CASE_OPTIONS } from '../case-options.ts'

interface Options extends Pick<CaseFiles, 'landmarkSpace' | 'landmarkOrder'> {
  readonly out: string
  readonly json?: boolean
}

function inWords({ modelErrorMm, heldOut, skipped, warnings, notice }: Calibration, out: string): string {
  return [
    `The estimator's own error is ${modelErrorMm} mm along each axis. With each patient left out of the fit:`,
    ...heldOut.map(
      ({ patient, landmarks, coverage, meanWidthMm }) =>
        `  ${patient}: ${percent(coverage)} of ${landmarks} landmarks lie in intervals ${millimetres(meanWidthMm)} wide`,
    ),
    ...skipped.map(({ id, reason }) => `Skipped ${id}: ${reason}`),
    ...warnings.map((warning) => `Warning: ${warning}`),
    `Give assess, batch or live --calibration ${out}, or choose it under Estimator in the window.`,
    notice,
  ].join('\n')
}

export default function declare(program: Command): void {
  program
    .command('calibrate')
    .description('refit the intervals on your own cases with landmarks')
    .argument('<dataset>', 'a folder of cases, or a CSV manifest')
    .requiredOption('--out <file>', 'the calibration, as JSON')
    .addOption(CASE_OPTIONS.landmarkSpace())
    .addOption(CASE_OPTIONS.landmarkOrder())
    .option('--json', 'print JSON and nothing else')
    .action(async (dataset: string, { out, json, ...options }: Options) => {
      const [{ runJob }, { calibrateSite }] = await Promise.all([
        import('../run-job.ts'),
        import('../../engine/assess/calibrate-site.ts'),
      ])
      const calibration = await runJob((job) => calibrateSite(dataset, out, options, job))
      console.log(json ? JSON.stringify(calibration) : inWords(calibration, out))
    })
}
