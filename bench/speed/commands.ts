// Every feature of the command line and the API, as a whole process.
import { spawnSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { findTensorFlow } from '../../src/engine/networks/load-tensorflow.ts'
import { caseFolder, cohortFolder, datasetOf, freshFolder, pairOf, rfFrameOf, sweepAs } from './inputs.ts'
import type { Pair } from './inputs.ts'
import { CLI, measureCli, measureProcess, Skipped, typical, type Measured } from './measure.ts'
import { cached, slowAtTen, type Feature, type Size } from './rows.ts'

const API = pathToFileURL(join(dirname(CLI), 'api.js'))

/** The typical run of Node, each with a new folder to write to, which is then removed. */
export function measureNode(argsOf: (out: string) => Promise<string[]>, enoughS?: number): Promise<Measured> {
  return typical(async () => {
    const out = freshFolder()
    return measureProcess(process.execPath, await argsOf(out)).finally(() => rmSync(out, { recursive: true }))
  }, enoughS)
}

function command(topic: string, work: string, argsOf: (size: Size, out: string) => Promise<string[]>): Feature {
  const measure = (size: Size): Promise<Measured> => measureNode(async (out) => [CLI, ...(await argsOf(size, out))])
  return { topic, work, through: 'Command', measure }
}

function api(topic: string, name: string, argsOf: (size: Size, out: string) => Promise<unknown[]>): Feature {
  const script = `await (await import('${API.href}')).${name}(...JSON.parse(process.argv[1]))`
  const measure = (size: Size): Promise<Measured> =>
    measureNode(async (out) => ['--input-type=module', '--eval', script, JSON.stringify(await argsOf(size, out))])
  return { topic, work: `\`${name}\``, through: 'API', measure }
}

export const pairOptions = ({ mri, us, landmarks }: Pair): string[] => [
  '--mri',
  mri,
  '--us',
  us,
  '--landmarks',
  landmarks,
]

const onPair = (topic: string, work: string, name: string, ...options: string[]): Feature =>
  command(topic, work, async (size, out) => [name, ...pairOptions(await pairOf(size)), '--out', out, ...options])

function inspecting(work: string, write: (size: Size) => Promise<string>): Feature {
  const fileOf = cached(write)
  return command('formats', `Inspect ${work}`, async (size) => ['inspect', await fileOf(size)])
}

const minc1Of = cached((size: Size) => sweepAs('.mnc', size))
export const gzippedOf = cached((size: Size) => sweepAs('.nii.gz', size))

async function minc2Of(size: Size): Promise<string> {
  const path = join(freshFolder(), 'sweep.mnc')
  if (spawnSync('mincconvert', ['-2', '-compress', '1', await minc1Of(size), path]).error)
    throw new Skipped('mincconvert')
  return path
}

function training(recipe: string): (size: Size) => Promise<Measured & { model: string }> {
  return cached(async (size: Size) => {
    if (!findTensorFlow()) throw new Skipped('`setup-tensorflow`')
    const [dataset, model] = [await datasetOf(size), freshFolder()]
    return { ...(await measureCli('train', dataset, '--recipe', recipe, '--epochs', '1', '--out', model)), model }
  })
}

const trainedOnPatches = training('paper-quick')
const rf = async (size: Size): Promise<string[]> => [await rfFrameOf(size), '--signal', 'rf']
const rfSource = async (size: Size): Promise<object> => ({ path: await rfFrameOf(size), signal: 'rf' })

export const COMMAND_ROWS: Feature[] = [
  { ...onPair('assess', 'Assess by matching', 'assess'), goal: '4 s, 1 GB' },
  onPair('assess', 'Assess by the shipped network', 'assess', '--estimator', 'focal-error-net'),
  command('networks', 'Assess by a `paper-quick` network', async (size, out) => {
    const network = ['--estimator', 'focal-error-net', '--model', (await trainedOnPatches('small')).model]
    return ['assess', ...pairOptions(await pairOf(size)), '--out', out, ...network]
  }),
  api('assess', 'assess', async (size, out) => [await pairOf(size), { out }]),
  onPair('register', 'Correct by the images', 'register'),
  onPair('register', 'Correct by a B-spline through the landmarks', 'register', '--fit', 'bspline'),

  inspecting('`.nii`', (size) => sweepAs('.nii', size)),
  inspecting('`.nii.gz`', gzippedOf),
  inspecting('MINC1', minc1Of),
  { ...inspecting('MINC2, deflated', minc2Of), slow: true },
  command('formats', 'Convert to NRRD', async (size, out) => ['convert', (await pairOf(size)).us, join(out, 'a.nrrd')]),
  api('formats', 'readVolume', async (size) => [await gzippedOf(size)]),

  command('cohort', 'Batch', async (size, out) => ['batch', await cohortFolder(size), '--out', out]),
  slowAtTen(
    command('cohort', 'Calibrate', async (size, out) => [
      'calibrate',
      await cohortFolder(size),
      '--out',
      join(out, 'a.json'),
    ]),
  ),

  command('curation', 'Curate a case', async (size, out) => ['curate', await caseFolder(size), '--out', out]),
  api('curation', 'curate', async (size, out) => [await caseFolder(size), { out }]),

  { topic: 'networks', work: 'Train `paper-quick`, one epoch', through: 'Command', measure: trainedOnPatches },
  {
    topic: 'networks',
    work: 'Train `shipped-quick`, one epoch',
    through: 'Command',
    measure: training('shipped-quick'),
    sizes: ['full'],
  },
  slowAtTen(
    command('networks', 'Evaluate the shipped network', async (size, out) => [
      'evaluate',
      await datasetOf(size),
      '--out',
      out,
    ]),
  ),

  {
    ...command('speckle', 'Map', async (size, out) => ['speckle', 'map', ...(await rf(size)), '--out', out]),
    goal: '1 s',
  },
  command('speckle', 'Estimate the whole frame', async (size) => ['speckle', 'estimate', ...(await rf(size))]),
  api('speckle', 'mapSpeckle', async (size, out) => [await rfSource(size), { out }]),
  api('speckle', 'estimateSpeckle', async (size) => [await rfSource(size)]),

  {
    ...command('demo', 'Simulate and assess', async (size, out) => [
      'demo',
      '--out',
      out,
      ...(size === 'full' ? ['--full-size'] : []),
    ]),
    sizes: ['small', 'full'],
  },
]
