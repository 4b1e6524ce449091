// The shipped network's map of a sweep, and the raw-patch network's inference and training, beside PyTorch.
import { adamStep, startAdam } from '../../src/core/networks/adam.ts'
import { errorNetwork } from '../../src/core/networks/error-network.ts'
import { filledTensor, initialWeights } from '../../src/core/networks/network.ts'
import { PATCH_VOXELS, patchBatch, splitPairs } from '../../src/core/networks/patch-input.ts'
import {
  featuresOf,
  predictFromScores,
  predictPatches,
  type SweepPredictions,
} from '../../src/core/networks/predict.ts'
import { seededRandom } from '../../src/core/numeric/random.ts'
import { estimateError } from '../../src/engine/assess/estimate-error.ts'
import { loadCase } from '../../src/engine/cases/load-case.ts'
import { createJob } from '../../src/engine/compute/create-job.ts'
import { resourcePath } from '../../src/engine/files/resource-path.ts'
import type { DeviceChoice } from '../../src/engine/networks/devices.ts'
import { readErrorModel, withRunner } from '../../src/engine/networks/error-model.ts'
import { findTensorFlow } from '../../src/engine/networks/load-tensorflow.ts'
import { errorProblem } from '../../src/engine/training/course.ts'
import { gradientsOn } from '../../src/engine/training/gradients.ts'
import { readRecipe } from '../../src/engine/training/read-recipe.ts'
import { realPairs } from './inputs.ts'
import { measureWarm, runPython, Skipped, type Measured } from './measure.ts'
import { cached, type Comparison } from './rows.ts'

const BATCH = 32
/** As many as the peer is timed on. */
const PATCHES = 8 * BATCH

const sweepMaps = cached(async () => {
  const job = createJob()
  const [images, shipped] = [await loadCase(realPairs()[0], job), await readErrorModel()]
  const mapSweep = (): Promise<{ result: SweepPredictions }> =>
    withRunner(shipped, { config: shipped.card.recipe.network, device: 'cpu' }, job, async (runner) =>
      predictFromScores(runner, await featuresOf(images, job)),
    )
  return {
    patches: (await mapSweep()).result.cells.nodes.length,
    alone: await measureWarm(mapSweep),
    searched: await measureWarm(() => estimateError(images, { estimator: 'focal-error-net', device: 'cpu' }, job)),
  }
})

export const paperNetwork = cached(async () => {
  const { network: config, augmentation } = await readRecipe('paper')
  const [network, random] = [errorNetwork(config), seededRandom(0)]
  const pairs = splitPairs(filledTensor([BATCH, 2, PATCH_VOXELS ** 3], () => random.normal()).values)
  return { config, network, weights: initialWeights(network, 0), pairs, augment: { ...augmentation!, random } }
})

export async function inference(device: DeviceChoice): Promise<Measured> {
  const [{ config, pairs, ...model }, job] = [await paperNetwork(), createJob()]
  const { result } = await withRunner(model, { config, device }, job, (runner) =>
    measureWarm(() => predictPatches(runner, (n, pair) => pair.set(pairs[n % BATCH]), PATCHES, job), PATCHES),
  )
  return result
}

async function training(): Promise<Measured> {
  if (!findTensorFlow()) throw new Skipped('`setup-tensorflow`')
  const { config, weights, pairs, augment } = await paperNetwork()
  const batch = { patches: patchBatch(pairs, augment), labelsMm: filledTensor([BATCH], () => 3) }
  const course = { identity: null, stepsPerEpoch: 1, trainingBatch: () => batch, validationBatches: () => [] }
  const [problem, adam] = [errorProblem(config, course), startAdam(weights)]
  return measureWarm(async () => {
    const { gradients } = gradientsOn(problem.loss, adam.weights, await problem.trainingBatch(0, augment.random))
    adamStep(adam, gradients, 5e-5)
  }, BATCH)
}

const pyTorch = cached(async (device: 'cpu' | 'cuda') => {
  const args = [resourcePath('recipes/paper.json'), `${createJob().compute.threads}`, `${BATCH}`, device]
  return (await runPython<Record<'inference' | 'training', number[]>>('networks_pytorch.py', ...args)).report
})

export async function inPyTorch(
  work: 'inference' | 'training',
  device: 'cpu' | 'cuda',
  patches = 1,
): Promise<Measured> {
  const [wallS, cpuS] = (await pyTorch(device))[work].map((seconds) => patches * seconds)
  return { wallS, cpuS, peakMb: NaN }
}

const sweepRow = (work: string, name: 'alone' | 'searched', goal?: string): Comparison => ({
  topic: 'networks',
  work,
  goal,
  peer: 'The raw-patch network in PyTorch, at the same cells',
  measure: async () => [(await sweepMaps())[name], await inPyTorch('inference', 'cpu', (await sweepMaps()).patches)],
})

const patchRow = (work: 'inference' | 'training', ours: () => Promise<Measured>, goal: string): Comparison => ({
  topic: 'networks',
  work: `The raw-patch network: ${work}, a patch`,
  goal,
  peer: 'PyTorch',
  measure: async () => [await ours(), await inPyTorch(work, 'cpu')],
})

export const NETWORK_COMPARISONS: Comparison[] = [
  sweepRow('The shipped network’s map of Case24', 'alone', '10'),
  sweepRow('The same with the global search, as `assess` runs it', 'searched'),
  patchRow('inference', () => inference('cpu'), '1'),
  patchRow('training', training, '0.5'),
]
