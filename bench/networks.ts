// The shipped network's map of a sweep, and the raw-patch network's inference and training, beside PyTorch.
// Set SHIFTSCOPE_PEER_PYTHON to a Python with PyTorch. Arguments: an MRI and a sweep, by default RESECT's Case24.
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { median } from 'simple-statistics'
import { adamStep, startAdam } from '../src/core/networks/adam.ts'
import { errorNetwork, PATCH_VOXELS } from '../src/core/networks/error-network.ts'
import { filledTensor, initialWeights } from '../src/core/networks/network.ts'
import { patchBatch, splitPairs } from '../src/core/networks/patch-input.ts'
import { featuresOf, predictFromScores, predictPatches, type SweepPredictions } from '../src/core/networks/predict.ts'
import { seededRandom } from '../src/core/numeric/random.ts'
import { estimateError } from '../src/engine/assess/estimate-error.ts'
import { loadCase } from '../src/engine/cases/load-case.ts'
import { createJob } from '../src/engine/compute/create-job.ts'
import { resourcePath } from '../src/engine/files/resource-path.ts'
import { readErrorModel, withRunner } from '../src/engine/networks/error-model.ts'
import { findTensorFlow } from '../src/engine/networks/load-tensorflow.ts'
import { errorProblem } from '../src/engine/training/course.ts'
import { gradientsOn } from '../src/engine/training/gradients.ts'
import { readRecipe } from '../src/engine/training/read-recipe.ts'
import { dataPath } from '../test/shared-data.ts'

const BATCH = 32
const job = createJob()

/** On the clock, and of CPU over all threads, which a busy machine disturbs less. */
type Seconds = readonly [wall: number, cpu: number]

/** For each of `items`: the median of three runs, after one to warm up. */
async function seconds(work: () => Promise<unknown>, items = 1): Promise<Seconds> {
  const times: Seconds[] = []
  for (let run = 0; run < 4; run++) {
    const [start, used] = [performance.now(), process.cpuUsage()]
    await work()
    const { user, system } = process.cpuUsage(used)
    times.push([(performance.now() - start) / 1e3 / items, (user + system) / 1e6 / items])
  }
  return [median(times.slice(1).map(([wall]) => wall)), median(times.slice(1).map(([, cpu]) => cpu))]
}

const case24 = (kind: string, name: string): string => dataPath('resect', 'Case24', kind, `Case24-${name}.nii.gz`)
const [mri = case24('MRI', 'FLAIR'), us = case24('US', 'US-before')] = process.argv.slice(2)
const images = await loadCase({ mri, us }, job)
const shipped = await readErrorModel()
const mapSweep = (): Promise<{ result: SweepPredictions; device: string }> =>
  withRunner(shipped, { config: shipped.card.recipe.network }, job, async (runner) =>
    predictFromScores(runner, await featuresOf(images, job)),
  )
const { result, device } = await mapSweep()
const patchesInSweep = result.cells.nodes.length
const sweep = await seconds(mapSweep)
const estimator = await seconds(() => estimateError(images, { estimator: 'focal-error-net' }, job))

const { network: config, augmentation } = await readRecipe('paper')
const network = errorNetwork(config)
const adam = startAdam(initialWeights(network, 0))
const random = seededRandom(0)
const pairs = splitPairs(filledTensor([BATCH, 2, PATCH_VOXELS ** 3], () => random.normal()).values)
const { result: inference } = await withRunner({ network, weights: adam.weights }, { config }, job, (runner) =>
  seconds(() => predictPatches(runner, async (start, end) => pairs.slice(start, end), BATCH, job), BATCH),
)

const batch = { patches: patchBatch(pairs, { ...augmentation!, random }), labelsMm: filledTensor([BATCH], () => 3) }
const course = { identity: null, stepsPerEpoch: 1, trainingBatch: () => batch, validationBatches: () => [] }
const problem = errorProblem(config, course)
const step = async (): Promise<void> =>
  adamStep(adam, gradientsOn(problem.loss, adam.weights, await problem.trainingBatch(0, random)).gradients, 5e-5)
const training = findTensorFlow() ? await seconds(step, BATCH) : undefined

const python = process.env.SHIFTSCOPE_PEER_PYTHON
const script = join(import.meta.dirname, 'peers', 'networks_pytorch.py')
const args = [script, resourcePath('recipes/paper.json'), job.compute.threads, BATCH, patchesInSweep].map(String)
const peer: Record<string, Seconds> & { version?: string } = python
  ? JSON.parse(execFileSync(python, args, { encoding: 'utf8' }))
  : {}

const rounded = (value: number): number => Number(value.toPrecision(3))
const row = (ours: Seconds = [NaN, NaN], theirs: Seconds = [NaN, NaN]): Record<string, number> => ({
  'Shiftscope, ms': rounded(1000 * ours[0]),
  'PyTorch, ms': rounded(1000 * theirs[0]),
  'times faster': rounded(theirs[0] / ours[0]),
  'CPU ms': rounded(1000 * ours[1]),
  'PyTorch CPU ms': rounded(1000 * theirs[1]),
})
console.log(
  `${device}, ${job.compute.threads} threads; PyTorch ${peer.version ?? 'skipped'}; ${patchesInSweep} patches at 4 mm`,
)
console.table({
  'A sweep, from images to 200 samples a patch': row(sweep, peer.sweep),
  'The same with the global search and the 1 mm map': row(estimator, peer.sweep),
  'Raw patches: inference, a patch': row(inference, peer.inference),
  'Raw patches: training, a patch': row(training, peer.training),
})
