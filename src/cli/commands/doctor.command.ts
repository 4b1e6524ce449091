import type { Command } from 'commander'
import type { Finding } from '../../engine/networks/doctor.ts'

function line({ name, available, reason, differenceMm }: Finding): string {
  if (!available) return `  no   ${name}: ${reason}`
  return `  yes  ${name}${differenceMm ? `: within ${differenceMm.toExponential(0)} mm of ONNX Runtime on the CPU` : ''}`
}

export default function declare(program: Command): void {
  program
    .command('doctor')
    .description('try each device that can run or train a network, and say why any cannot')
    .option('--json', 'print the findings as JSON')
    .action(async ({ json }: { json?: boolean }) => {
      const { diagnose } = await import('../../engine/networks/doctor.ts')
      const diagnosis = await diagnose()
      const { inference, automatic, training } = diagnosis
      const lines = [
        'Inference',
        ...inference.map(line),
        `  For a network on raw patches, --device auto takes: ${automatic ?? 'nothing'}`,
        'Training',
        line(training),
      ]
      console.log(json ? JSON.stringify(diagnosis, null, 2) : lines.join('\n'))
    })
}
