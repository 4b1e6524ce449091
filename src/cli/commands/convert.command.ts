import type { Command } from 'commander'
import type { convert as Convert } from '../../engine/formats/convert.ts'
import { addReadingOptions, CASE_OPTIONS } from '../case-options.ts'

export default function declareConvert(program: Command): void {
  const command = program
    .command('convert')
    .description('save a volume, landmark pairs or a registration in another format, keeping every position')
    .argument('<input>', 'anything that inspect reads')
    .argument('<output>', '.nii.gz, .nii, .mnc or .nrrd; .tag or .csv; .tfm or .xfm')
  addReadingOptions(command)
    .addOption(CASE_OPTIONS.transformDirection())
    .action(async (input: string, output: string, options: Parameters<typeof Convert>[2]) => {
      const { convert } = await import('../../engine/formats/convert.ts')
      for (const warning of await convert(input, output, options)) console.error(`warning: ${warning}`)
    })
}
