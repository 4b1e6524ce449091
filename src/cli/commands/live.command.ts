import { InvalidArgumentError, Option, type Command } from 'commander'
import { STAGES } from '../../core/cases/choices.ts'
import { CASE_OPTIONS } from '../case-options.ts'
import { addEstimatorOptions, addRegionOptions } from '../estimator-options.ts'
import { nonNegativeNumber, positiveNumber, wholeNumber } from '../option-parsers.ts'
import type { LiveOptions } from '../run-live.ts'

function portNumber(text: string): number {
  if (wholeNumber(text) > 65535) throw new InvalidArgumentError('A port is at most 65535.')
  return Number(text)
}

function hostAndPort(text: string): LiveOptions['connect'] {
  const [, bracketed, plain, port] = /^(?:\[(.+)\]|([^:]+)):(\d+)$/.exec(text) ?? []
  if (!Number(port)) throw new InvalidArgumentError('Give a host and a port, such as 127.0.0.1:18944 or [::1]:18944.')
  return { host: bracketed ?? plain, port: portNumber(port) }
}

const SOURCES = ['mri', 'listen', 'connect', 'watch', 'profile', 'check']

export default function declare(program: Command): void {
  const command = program
    .command('live')
    .description('give a verdict for every sweep that arrives over OpenIGTLink or in a folder')
    .addOption(CASE_OPTIONS.mri().makeOptionMandatory(false))
    .requiredOption('--out <dir>', 'where every sweep and result is saved, as a case for the library')
    .option('--listen <port>', 'be the server; 0 picks a free port', portNumber)
    .option('--host <address>', 'the address to listen on; 127.0.0.1 by default')
    .option('--allow <peers...>', 'the addresses or ranges that may connect; needed beyond loopback')
    .addOption(
      new Option('--connect <host:port>', 'be the client, and keep reconnecting')
        .argParser(hostAndPort)
        .conflicts(['listen', 'host', 'allow']),
    )
    .option('--watch <dir>', 'take the files that appear in a folder')
    .option('--profile <file>', 'the connection, and which device has which role')
    .addOption(
      new Option('--check [seconds]', 'show the MRI, the roles and the connection, and exit')
        .argParser(positiveNumber)
        .preset('5'),
    )
    .addOption(new Option('--replay <dir>', 'play a saved operation, or any case of the library').conflicts(SOURCES))
    .option('--case <id>', 'which one to replay; the last by default')
    .option('--pause <seconds>', 'between the sweeps of a replay', nonNegativeNumber, 0)
    .addOption(new Option('--stage <stage>', 'of sweeps that do not name theirs').choices(STAGES).default('before'))
    .option('--against-first', 'also assess each later sweep against the first')
    .option('--at <file>', 'points of the sweeps at which to list the estimate')
  for (const name of [
    'mriSeries',
    'transform',
    'transformDirection',
    'matrixSpace',
    'fieldUnits',
    'landmarkSpace',
  ] as const)
    command.addOption(CASE_OPTIONS[name]())
  addRegionOptions(addEstimatorOptions(command))
    .option('--json', 'print one JSON object a line, and nothing else')
    .addOption(new Option('--events', 'add lines for the tool and for stale results').implies({ json: true }))
    .action(async (options: LiveOptions) => (await import('../run-live.ts')).runLive(options))
}
