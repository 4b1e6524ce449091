import { rasOfIndex } from '../geometry/grid.ts'
import { checkpoint, type Job } from '../job/job.ts'
import { withPair, type Images } from '../matching/estimate-by-matching.ts'
import { seededRandom } from '../numeric/random.ts'
import { patchesAround, type PatchSource } from './cut-patches.ts'
import type { ErrorNetworkConfig } from './error-network-config.ts'
import { dropoutMasks, MONTE_CARLO_SAMPLES, summariseSamples, type Predictions } from './monte-carlo.ts'
import type { Tensors } from './network.ts'
import { patchBatch } from './patch-input.ts'
import { scoreFeatures, type ScoreFeatures, type SweepCells } from './score-features.ts'
import { wholeSweep } from './score-input.ts'

/** An error network, loaded on some device. */
export interface Runner {
  readonly config: ErrorNetworkConfig
  readonly run: (inputs: Tensors) => Promise<Tensors>
}

export interface SweepPredictions extends SweepCells {
  readonly predictions: Predictions
}

const PATCHES_PER_RUN = 8

async function sample({ config, run }: Runner, inputs: Tensors): Promise<Predictions> {
  const masks = dropoutMasks(config, MONTE_CARLO_SAMPLES, 1, seededRandom('monte-carlo'))
  return summariseSamples((await run({ ...inputs, ...masks })).errorMm)
}

export async function predictPatches(
  runner: Runner,
  source: PatchSource,
  count: number,
  job: Job,
): Promise<Predictions> {
  const predictions = new Float32Array(2 * count)
  for (let start = 0; start < count; start += PATCHES_PER_RUN) {
    checkpoint(job, 'Running the network', start / count)
    const patches = patchBatch(await source(start, Math.min(count, start + PATCHES_PER_RUN)))
    predictions.set(await sample(runner, { patches }), 2 * start)
  }
  return predictions
}

export async function predictFromScores(runner: Runner, sweep: ScoreFeatures): Promise<SweepPredictions> {
  const { grid, cells } = sweep
  return {
    grid,
    cells,
    predictions: cells.nodes.length > 0 ? await sample(runner, wholeSweep(sweep)) : new Float32Array(),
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
