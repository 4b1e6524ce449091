import type { Command } from 'commander'
import type { AnyOptions } from '../../engine/formats/read-any.ts'
import { addReadingOptions } from '../case-options.ts'

export default function declareInspect(program: Command): void {
  const command = program
    .command('inspect')
    .description('say what a volume, landmark file or transform holds, in RAS millimetres')
    .argument('<path>', 'a file, or a folder of DICOM files')
    .option('--at <file>', 'landmarks at which to look up a volume, or to map through a transform as it is stored')
  addReadingOptions(command)
    .option('--json', 'print the result as JSON')
    .action(async (path: string, options: AnyOptions & { at?: string; json?: boolean }) => {
      const [{ inspect }, { inspectionAsText }] = await Promise.all([
        import('../../engine/formats/inspect.ts'),
        import('../inspection-text.ts'),
      ])
      const inspection = await inspect(path, options)
      console.log(options.json ? JSON.stringify(inspection) : inspectionAsText(inspection))
      for (const warning of inspection.warnings) console.error(`warning: ${warning}`)
    })
}
