import { range } from 'd3-array'
import { sharedArray } from '../compute/compute.ts'
import { rasOfIndex } from '../geometry/grid.ts'
import { checkpoint, type Job } from '../job/job.ts'
import { withPair, type Images } from '../matching/estimate-by-matching.ts'
import { seededRandom } from '../numeric/random.ts'
import { patchesAround, type PatchSource } from './cut-patches.ts'
import type { ErrorNetworkConfig } from './error-network-config.ts'
import { dropoutMasks, MONTE_CARLO_SAMPLES, summariseSamples, type Predictions } from './monte-carlo.ts'
import type { Tensors } from './network.ts'
import { asBatch, PAIR_LENGTH, splitPairs } from './patch-input.ts'
import { scoreFeatures, type ScoreFeatures, type SweepCells } from './score-features.ts'
import { wholeSweep } from './score-input.ts'
import { standardiseTask } from './standardise.task.ts'

/** An error network, loaded on some device. */
export interface Runner {
  readonly config: ErrorNetworkConfig
  /** May be called again before it has answered. */
  readonly run: (inputs: Tensors) => Promise<Tensors>
  readonly patchesPerRun: number
}

export interface SweepPredictions extends SweepCells {
  readonly predictions: Predictions
}

/** Cut at once, so that no thread waits long for the others to finish theirs. */
const PATCHES_PER_THREAD = 16

function sampler({ config, run }: Runner): (inputs: Tensors) => Promise<Predictions> {
  const masks = dropoutMasks(config, MONTE_CARLO_SAMPLES, 1, seededRandom('monte-carlo'))
  return async (inputs) => summariseSamples((await run({ ...inputs, ...masks })).errorMm)
}

export async function predictPatches(
  runner: Runner,
  source: PatchSource,
  count: number,
  job: Job,
): Promise<Predictions> {
  const predictions = new Float32Array(2 * count)
  const sample = sampler(runner)
  const { patchesPerRun } = runner
  const step = Math.min(count, Math.max(patchesPerRun, PATCHES_PER_THREAD * job.compute.threads))
  const room = sharedArray(Float32Array, step * PAIR_LENGTH)
  const prepare = async (start: number): Promise<Float32Array> => {
    const values = room.subarray(0, Math.max(0, Math.min(step, count - start)) * PAIR_LENGTH)
    const pairs = splitPairs(values)
    pairs.forEach((pair, n) => source(start + n, pair))
    await job.compute.forEach(standardiseTask, pairs.length, pairs, job.signal)
    return values
  }
  for (let start = 0, values = await prepare(0); start < count; start += step) {
    checkpoint(job, 'Running the network', start / count)
    const runs = range(0, values.length / PAIR_LENGTH, patchesPerRun).map(async (at) => {
      // A copy, since the runtimes refuse shared memory. That also frees the room for the next step.
      const patches = asBatch(values.slice(at * PAIR_LENGTH, (at + patchesPerRun) * PAIR_LENGTH))
      predictions.set(await sample({ patches }), 2 * (start + at))
    })
    ;[values] = await Promise.all([prepare(start + step), ...runs])
  }
  return predictions
}

export async function predictFromScores(runner: Runner, sweep: ScoreFeatures): Promise<SweepPredictions> {
  const { grid, cells } = sweep
  return {
    grid,
    cells,
    predictions: cells.nodes.length > 0 ? await sampler(runner)(wholeSweep(sweep)) : new Float32Array(),
  }
}

export const featuresOf = (images: Images, job: Job): Promise<ScoreFeatures> => withPair(images, job, scoreFeatures)

/** The error of the patch around every 4 mm cell of the sweep. */
export async function predictSweep(
  runner: Runner,
  sweep: ScoreFeatures,
  images: Images,
  job: Job,
): Promise<SweepPredictions> {
  checkpoint(job, 'Running the network', 0)
  if (runner.config.architecture === 'focal-scores') return predictFromScores(runner, sweep)
  const { grid, cells } = sweep
  const centres = cells.nodes.map((node) => rasOfIndex(grid, node))
  const source = await patchesAround(images, centres, job)
  return { grid, cells, predictions: await predictPatches(runner, source, centres.length, job) }
}
