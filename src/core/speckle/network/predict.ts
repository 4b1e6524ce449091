import { sum } from 'd3-array'
import { sharedArray } from '../../compute/compute.ts'
import { runKernel, withWorkspace } from '../../compute/workspace.ts'
import type { Job } from '../../job/job.ts'
import { elementCount } from '../../networks/network.ts'
import { WEIGHT_SAMPLES } from '../choices.ts'
import { intoRange, perParameter, type PerParameter } from '../statistics/parameters.ts'
import { layerWidths, LEAST_DEVIATION, tensorShapes } from './bayesian-network.ts'
import { drawWeightsTask } from './draw-weights.task.ts'
import { INPUTS } from './inputs.ts'
import type { SpeckleModel } from './model.ts'

export const QUANTITIES = ['value', 'low', 'high', 'epistemic', 'aleatoric'] as const
export type Quantity = (typeof QUANTITIES)[number]

/** A number for each set. `low` to `high` is the 90% interval, and the uncertainties are standard deviations. */
export type Predictions = PerParameter<Readonly<Record<Quantity, Float32Array>>>

/** The kernel takes sets in groups, with each number of the group's sets side by side. */
const GROUP = 8
const MOMENTS = 10

/** Drawing takes longer than mapping a small frame, and a recording has many frames. */
const drawnSoFar = new WeakMap<SpeckleModel, Float32Array>()

async function drawnWeights(model: SpeckleModel, draws: number, job: Job): Promise<Float32Array> {
  const { hidden } = model.card.network
  const length = draws * sum(Object.values(tensorShapes(hidden)), elementCount)
  if (drawnSoFar.get(model)?.length !== length) {
    const drawn = sharedArray(Float32Array, length)
    await job.compute.forEach(drawWeightsTask, draws, { hidden, weights: model.weights, drawn }, job.signal)
    drawnSoFar.set(model, drawn)
  }
  return drawnSoFar.get(model)!
}

/** Runs the network on rows of `networkInputs`, once for each draw of its weights. A row of NaN gives NaN. */
export function predict(
  model: SpeckleModel,
  inputs: Float32Array,
  job: Job,
  draws = WEIGHT_SAMPLES,
): Promise<Predictions> {
  const sets = inputs.length / INPUTS
  const groups = Math.ceil(sets / GROUP)
  const place = (set: number, item: number, items: number): number =>
    (Math.floor(set / GROUP) * items + item) * GROUP + (set % GROUP)

  return withWorkspace(job, async ({ heap }) => {
    const sizes = layerWidths(model.card.network.hidden)
    const widths = heap.copyOf(Int32Array, sizes)
    const weights = heap.copyOf(Float32Array, await drawnWeights(model, draws, job))
    const grouped = heap.allocate(Float32Array, groups * GROUP * INPUTS)
    for (let set = 0; set < sets; set++)
      for (let item = 0, first = place(set, 0, INPUTS); item < INPUTS; item++)
        grouped[first + item * GROUP] = inputs[set * INPUTS + item]
    const widest = Math.max(...sizes)
    const scratch = heap.allocate(Float32Array, groups * (2 * GROUP + 1) * widest)
    const moments = heap.allocate(Float32Array, groups * GROUP * MOMENTS)
    const network = [weights, widths, sizes.length - 1, draws, LEAST_DEVIATION]
    await runKernel(job, 'runBayesianNetwork', groups, grouped, moments, scratch, widest, ...network)

    return perParameter((name, index) => {
      const [value, low, high, epistemic, aleatoric] = QUANTITIES.map(() => new Float32Array(sets).fill(NaN))
      for (let set = 0; set < sets; set++) {
        if (Number.isNaN(inputs[set * INPUTS])) continue
        const at = place(set, (index * MOMENTS) / 2, MOMENTS)
        const mean = moments[at]
        value[set] = intoRange(name, mean)
        epistemic[set] = Math.sqrt(moments[at + GROUP] / draws)
        aleatoric[set] = Math.sqrt(moments[at + 2 * GROUP] / draws)
        low[set] = intoRange(name, mean - moments[at + 3 * GROUP] / draws)
        high[set] = intoRange(name, mean + moments[at + 4 * GROUP] / draws)
      }
      return { value, low, high, epistemic, aleatoric }
    })
  })
}
