import { mkdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import spawn, { SubprocessError } from 'nano-spawn'
import { InputError } from '../../core/job/input-error.ts'
import { checkpoint, type Job } from '../../core/job/job.ts'
import { aboutFile } from '../files/about-file.ts'
import { buildOnCondaForge, type RunProgram } from './conda-tensorflow.ts'
import { TENSORFLOW_PACKAGE, TENSORFLOW_VERSION, tensorFlowFolder } from './load-tensorflow.ts'

export type TensorFlowSource = 'download' | 'conda-forge'

const SOURCE_WORDS: Record<TensorFlowSource, string> = {
  download: "the package's own download (CUDA or CPU)",
  'conda-forge': "conda-forge's build (CPU only; needs micromamba and g++)",
}

function causeOf(error: unknown): string {
  const said = error instanceof SubprocessError && error.stderr.split('\n').find((line) => /\bError\b/.test(line))
  return said || (error as Error).message
}

/** Installs TensorFlow from the first source that works, unless it works already. Says what it did. */
export async function setUpTensorFlow(
  { prefer, force }: { prefer: TensorFlowSource; force?: boolean },
  job: Job,
): Promise<string> {
  const folder = tensorFlowFolder()
  const packageFolder = join(folder, 'node_modules', TENSORFLOW_PACKAGE)
  const environment = join(folder, 'conda-forge')
  await aboutFile(folder, () => mkdir(folder, { recursive: true }))
  const run: RunProgram = async (program, args) =>
    (await spawn(program, args, { cwd: folder, signal: job.signal })).stdout
  const load = (): Promise<string> => run(process.execPath, ['-e', 'require(process.argv[1])', packageFolder])
  if (
    !force &&
    (await load().then(
      () => true,
      () => false,
    ))
  )
    return `TensorFlow is already set up in ${folder}.`

  const install = async (...flags: string[]): Promise<void> => {
    for (const stale of [packageFolder, environment]) await rm(stale, { recursive: true, force: true })
    const wanted = `${TENSORFLOW_PACKAGE}@${TENSORFLOW_VERSION}`
    await run('npm', ['install', '--prefix', folder, '--no-save', '--no-audit', '--no-fund', ...flags, wanted])
  }
  const failures: string[] = []
  for (const source of new Set<TensorFlowSource>([prefer, 'download', 'conda-forge'])) {
    checkpoint(job, `Installing ${SOURCE_WORDS[source]}`, failures.length / 2)
    try {
      if (source === 'download') await install('--ignore-scripts=false')
      else await install('--ignore-scripts').then(() => buildOnCondaForge(packageFolder, environment, run))
      await load()
      return `TensorFlow is set up in ${folder}, from ${SOURCE_WORDS[source]}.`
    } catch (error) {
      job.signal.throwIfAborted()
      failures.push(`- ${SOURCE_WORDS[source]}: ${causeOf(error)}`)
    }
  }
  throw new InputError(
    `TensorFlow could not be set up in ${folder}. Cure one of these and try again:\n${failures.join('\n')}`,
  )
}
