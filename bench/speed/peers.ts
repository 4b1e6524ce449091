// The same work by Shiftscope and by its peer, one straight after the other.
import { writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { median, sum } from 'simple-statistics'
import { resample } from '../../src/core/geometry/resample.ts'
import { IDENTITY_TRANSFORM } from '../../src/core/geometry/transform.ts'
import { mapValues } from '../../src/core/networks/network.ts'
import { mapFrame, type SpeckleMap } from '../../src/core/speckle/map/map-frame.ts'
import { detectFrame } from '../../src/core/speckle/signal/recording.ts'
import { createJob } from '../../src/engine/compute/create-job.ts'
import { writeVolume } from '../../src/engine/formats/write-volume.ts'
import { readSpeckleModel } from '../../src/engine/speckle/model-file.ts'
import { openRecording } from '../../src/engine/speckle/open-recording.ts'
import { volumeAt } from '../accuracy/data.ts'
import { gzippedOf, measureNode, pairOptions } from './commands.ts'
import { caseFolder, freshFolder, pairOf, realPairs, rfFrameOf, type Pair } from './inputs.ts'
import { CLI, combine, measureProcess, measureWarm, peerProgram, runPython, type Measured } from './measure.ts'
import { GPU_COMPARISONS } from './gpu.ts'
import { NETWORK_COMPARISONS } from './networks.ts'
import { SIZES, type Comparison, type Size } from './rows.ts'

type Both = ReturnType<Comparison['measure']>

const SIZE_WORDS = { small: 'small', full: 'full size', ten: 'ten times' }
/** For three runs or more, since the goals rest on these. */
const ENOUGH_S = 3
/** The two draw their weights differently, so their maps of log₁₀ α agree only this well. */
const MOST_DIFFERENCE = 0.05

async function assessing(pairs: readonly Pair[]): Both {
  const linearBcv = peerProgram('SHIFTSCOPE_PEER_LINEARBCV')
  const [ours, theirs]: Measured[][] = [[], []]
  for (const pair of pairs) {
    ours.push(await measureNode(async (out) => [CLI, 'assess', ...pairOptions(pair), '--out', out], ENOUGH_S))
    // linearBCV needs both images on one grid, and is not charged for that.
    const [folder, us] = [freshFolder(), await volumeAt(pair.us)]
    const [fixed, moving] = ['fixed', 'moving'].map((name) => join(folder, `${name}.nii.gz`))
    await writeVolume(fixed, us)
    await writeVolume(moving, await resample(await volumeAt(pair.mri), us, IDENTITY_TRANSFORM, createJob()))
    theirs.push(await measureProcess(linearBcv, ['-F', fixed, '-M', moving, '-R', '1', '-O', join(folder, 'fit')]))
  }
  return [combine(ours, sum), combine(theirs, sum)]
}

async function curating(folder: string, { mri, us, landmarks }: Pair): Both {
  const { report, peakMb } = await runPython<Measured>('curation_simpleitk.py', mri, us, landmarks)
  return [await measureNode(async (out) => [CLI, 'curate', folder, '--out', out], ENOUGH_S), { ...report, peakMb }]
}

async function reading(size: Size): Both {
  const path = await gzippedOf(size)
  const script = 'import sys, SimpleITK; SimpleITK.ReadImage(sys.argv[1])'
  const theirs = await measureProcess(peerProgram('SHIFTSCOPE_PEER_PYTHON'), ['-c', script, path])
  return [await measureNode(async () => [CLI, 'inspect', path]), theirs]
}

async function mapping(size: Size, method: string): Both {
  const [path, model, job] = [await rfFrameOf(size), await readSpeckleModel(), createJob()]
  const recording = await openRecording({ path, signal: 'rf' }, job.signal)
  const window = { samples: 128, lines: 32 }
  let map!: SpeckleMap
  const ours = await measureWarm(
    async () => (map = await mapFrame(await detectFrame(recording, 0, job), { window }, model, job)),
  )

  const setUp = join(freshFolder(), 'set-up.json')
  const weights = mapValues(model.weights, ({ shape, values }) => ({ shape, values: [...values] }))
  const answers = { independent: [...map.independent], log10Alpha: [...map.predictions.log10Alpha.value] }
  writeFileSync(setUp, JSON.stringify({ ...model.card, weights, window, step: map.step, ...answers }))
  const { report } = await runPython<{ times: Measured[]; difference: number }>('speckle_numpy.py', path, setUp, method)
  if (!(report.difference < MOST_DIFFERENCE)) throw new Error(`The maps differ by a median of ${report.difference}.`)
  return [ours, { ...combine(report.times, median), peakMb: NaN }]
}

const atEachSize = (row: Omit<Comparison, 'measure'>, measure: (size: Size) => Both, slow: Size[] = []): Comparison[] =>
  SIZES.map((size) => ({
    ...row,
    work: `${row.work}, ${SIZE_WORDS[size]}`,
    slow: slow.includes(size),
    measure: () => measure(size),
  }))

const ASSESS = { topic: 'assess', peer: 'linearBCV, a rigid fit alone', goal: '2' }
const CURATE = { topic: 'curation', peer: 'SimpleITK, the fit and ten warps alone', goal: '5' }
const MAP = { topic: 'speckle', work: 'A frame’s map in memory', goal: '5' }

export const COMPARISONS: Comparison[] = [
  { ...ASSESS, work: 'The four real pairs', measure: () => assessing(realPairs()) },
  // These two peers are slow already at full size, and are not run at ten times.
  ...atEachSize({ ...ASSESS, work: 'A case' }, async (size) => assessing([await pairOf(size)]), ['full']).slice(0, 2),
  { ...CURATE, work: 'Case24', measure: () => curating(dirname(dirname(realPairs()[0].us)), realPairs()[0]) },
  ...atEachSize({ ...CURATE, work: 'A case' }, async (size) => curating(await caseFolder(size), await pairOf(size)), [
    'full',
  ]).slice(0, 2),
  ...atEachSize({ topic: 'formats', work: 'Reading `.nii.gz`', peer: 'SimpleITK' }, reading),
  ...NETWORK_COMPARISONS,
  ...GPU_COMPARISONS,
  ...atEachSize({ ...MAP, peer: 'NumPy with running sums, as ours' }, (size) => mapping(size, 'running-sums')),
  ...atEachSize(
    { ...MAP, peer: 'NumPy, each window from its own samples' },
    (size) => mapping(size, 'stacked-windows'),
    ['ten'],
  ),
]
