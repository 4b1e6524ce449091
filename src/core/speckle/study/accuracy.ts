import { mean, rootMeanSquare } from 'simple-statistics'
import { sharedArray } from '../../compute/compute.ts'
import type { Job } from '../../job/job.ts'
import { networkInputs } from '../network/inputs.ts'
import type { SpeckleModel } from '../network/model.ts'
import { predict, type Predictions } from '../network/predict.ts'
import { featuresOf, SUMS } from '../statistics/features.ts'
import { perParameter, type PerParameter, type Tissue } from '../statistics/parameters.ts'
import { simulateSetsTask, type Simulation } from './simulate-sets.task.ts'

export type Accuracy = PerParameter<{ readonly rmse: number; readonly coverage: number }>

/** For each level of noise, the features of one set of independent samples from each tissue, and the network's answers. */
export async function simulateAndPredict(
  model: SpeckleModel,
  simulation: Simulation,
  job: Job,
): Promise<{ features: number[][]; predictions: Predictions }[]> {
  const { tissues, samples, snrsDb } = simulation
  const sums = snrsDb.map(() => sharedArray(Float64Array, tissues.length * SUMS))
  await job.compute.forEach(simulateSetsTask, tissues.length, { ...simulation, sums }, job.signal)
  return Promise.all(
    sums.map(async (level) => {
      const features = tissues.map((_, set) => featuresOf(level.subarray(set * SUMS)))
      const inputs = Float32Array.from(features.flatMap((row) => networkInputs(model.card.whitening, row, samples)))
      return { features, predictions: await predict(model, inputs, job) }
    }),
  )
}

export function accuracyOf(tissues: readonly Tissue[], predictions: Predictions): Accuracy {
  return perParameter((name) => {
    const { value, low, high } = predictions[name]
    // Rounded as the answers are, so that an interval that ends on the range's edge holds a truth that lies there.
    const truths = tissues.map((tissue) => Math.fround(tissue[name]))
    return {
      rmse: rootMeanSquare(truths.map((truth, set) => value[set] - truth)),
      coverage: mean(truths.map((truth, set) => Number(low[set] <= truth && truth <= high[set]))),
    }
  })
}

/** On noise-free, independent samples. */
export async function measureAccuracy(
  model: SpeckleModel,
  sets: Pick<Simulation, 'tissues' | 'samples' | 'seed'>,
  job: Job,
): Promise<Accuracy> {
  const [{ predictions }] = await simulateAndPredict(model, { ...sets, snrsDb: [null], noise: 'envelope' }, job)
  return accuracyOf(sets.tissues, predictions)
}
