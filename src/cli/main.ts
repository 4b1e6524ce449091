import { Command, CommanderError } from 'commander'
import manifest from '#package' with { type: 'json' }
import { RESEARCH_NOTICE } from '../core/assessment/assessment.ts'
import { InputError } from '../core/job/input-error.ts'

const EXIT_BAD_INPUT = 2
const EXIT_INTERRUPTED = 130

const program = new Command('shiftscope')
  .description(`${manifest.description}\n${RESEARCH_NOTICE}`)
  .version(manifest.version)
  .showHelpAfterError('(add --help for the options)')
  .exitOverride()

// Each file only declares its command, and imports the engine when it runs, so that --help is instant.
const commands = import.meta.glob<(program: Command) => void>('./commands/*.command.ts', {
  eager: true,
  import: 'default',
})
for (const declare of Object.values(commands)) declare(program)

try {
  await program.parseAsync()
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_BAD_INPUT
  } else if (error instanceof InputError) {
    console.error(`error: ${error.message}`)
    process.exitCode = EXIT_BAD_INPUT
  } else if (error instanceof Error && error.name === 'AbortError') {
    console.error('Cancelled.')
    process.exitCode = EXIT_INTERRUPTED
  } else {
    throw error
  }
}
