import { Option, type Command } from 'commander'
import type { TensorFlowSource } from '../../engine/networks/set-up-tensorflow.ts'

export default function declare(program: Command): void {
  program
    .command('setup-tensorflow')
    .description('download and install TensorFlow (about 1 GB), which training and CUDA inference need')
    .addOption(
      new Option('--prefer <source>', 'the source to try first')
        .choices(['download', 'conda-forge'])
        .default('download'),
    )
    .option('--force', 'install again, even if it works')
    .action(async (options: { prefer: TensorFlowSource; force?: boolean }) => {
      const { runJob } = await import('../run-job.ts')
      const { setUpTensorFlow } = await import('../../engine/networks/set-up-tensorflow.ts')
      console.log(await runJob((job) => setUpTensorFlow(options, job)))
    })
}
