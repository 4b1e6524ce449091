import { Option, type Command } from 'commander'
import { RESEARCH_NOTICE } from '../../core/assessment/assessment.ts'
import type { CaseFiles } from '../../core/cases/case-files.ts'
import { LANDMARK_MODELS } from '../../core/cases/choices.ts'
import type { RegisterOptions, Registered } from '../../engine/register/register-files.ts'
import { addCaseOptions, caseFilesOf } from '../case-options.ts'

function print({ transform, mri, landmarkErrorMm: { before, after }, warnings }: Registered): void {
  if (before !== null && after !== null)
    console.log(`Mean error at the landmarks: ${before.toFixed(1)} mm before, ${after.toFixed(1)} mm after.`)
  for (const warning of warnings) console.error(`warning: ${warning}`)
  console.log(
    `Transform, from ultrasound points to MRI points: ${transform}\nMRI in the ultrasound's frame: ${mri}\n${RESEARCH_NOTICE}`,
  )
}

export default function declare(program: Command): void {
  addCaseOptions(program.command('register').description('correct a registration, and resample the MRI by it'))
    .requiredOption('--out <dir>', 'the folder for the transform and the MRI')
    .addOption(
      new Option('--fit <model>', 'fit the landmarks, in place of estimating from the images').choices(LANDMARK_MODELS),
    )
    .addOption(new Option('--grid <image>', 'whose voxels the resampled MRI has').choices(['mri', 'us']).default('mri'))
    .option('--json', 'print JSON and nothing else')
    .action(async (options: CaseFiles & RegisterOptions & { json?: boolean }) => {
      const { runJob } = await import('../run-job.ts')
      const { registerFiles } = await import('../../engine/register/register-files.ts')
      const result = await runJob((job) => registerFiles(caseFilesOf(options), options, job))
      if (options.json) console.log(JSON.stringify(result))
      else print(result)
    })
}
