import { join } from 'node:path'
import { range } from 'd3-array'
import { checkpoint, partOf, type Job } from '../../core/job/job.ts'
import { MODEL_CARD_VERSION, type ModelCard } from '../../core/networks/model-card.ts'
import type { Tensors } from '../../core/networks/network.ts'
import type { Random } from '../../core/numeric/random.ts'
import {
  bayesianNetwork,
  HEAD_PICKERS,
  variationalLoss,
  weightNoise,
} from '../../core/speckle/network/bayesian-network.ts'
import type { SpeckleCard, SpeckleModel, SpeckleRecipe } from '../../core/speckle/network/model.ts'
import { batcher, fitWhitening, simulateTrainingSet } from '../../core/speckle/network/training-set.ts'
import { measureAccuracy } from '../../core/speckle/study/accuracy.ts'
import { repeatedGrid } from '../../core/speckle/study/grid.ts'
import { MODEL_FILE } from '../networks/error-model.ts'
import { loadTensorFlow } from '../networks/load-tensorflow.ts'
import { writeModel } from '../networks/model-file.ts'
import { fit, type Problem } from '../training/fit.ts'

const VALIDATION_SHARE = 0.05

async function measure(model: SpeckleModel, testSets: number, seed: number, job: Job): Promise<ModelCard['accuracy']> {
  const tissues = repeatedGrid(testSets)
  const accuracy: ModelCard['accuracy'] = []
  for (const samples of [256, 1024, 4096]) {
    const { log10Alpha, k } = await measureAccuracy(model, { tissues, samples, seed: `${seed}/test` }, job)
    accuracy.push({
      on: `${tissues.length} new sets of ${samples} independent samples on the paper's grid`,
      figures: {
        log10AlphaRmse: log10Alpha.rmse,
        kRmse: k.rmse,
        log10AlphaCoverage: log10Alpha.coverage,
        kCoverage: k.coverage,
      },
    })
  }
  return accuracy
}

/** Simulates its own examples, and writes model.onnx with its card into `folder`. */
export async function trainSpeckle(
  recipe: SpeckleRecipe,
  { folder, seed, command }: { folder: string; seed: number; command: string },
  job: Job,
): Promise<{ path: string; card: SpeckleCard }> {
  const { name, description, tissues, training, network } = recipe
  // Before the simulation, so that a missing library costs no wait.
  loadTensorFlow()
  checkpoint(job, `Simulating ${tissues} tissues`, 0)
  const examples = await simulateTrainingSet(tissues, `${seed}/training`, job)
  const heldOut = await simulateTrainingSet(Math.ceil(VALIDATION_SHARE * tissues), `${seed}/validation`, job)
  const whitening = fitWhitening(examples)
  const [trainingRows, validationRows] = [examples, heldOut].map((set) => batcher(set, whitening))
  const complete = (rows: Tensors, random: Random): Tensors => ({
    ...rows,
    ...HEAD_PICKERS,
    ...weightNoise(network.hidden, random),
  })

  const problem: Problem = {
    network: bayesianNetwork(network.hidden),
    loss: variationalLoss(network.hidden, examples.length),
    identity: [network, tissues],
    stepsPerEpoch: Math.ceil(examples.length / training.batchSize),
    trainingBatch: (_, random) =>
      complete(trainingRows(range(training.batchSize).map(() => random.index(examples.length))), random),
    // Each part meets its own draw of the weights.
    validationBatches: (random) =>
      range(10).map((part) => complete(validationRows(range(part, heldOut.length, 10)), random)),
  }
  const { weights } = await fit(problem, { settings: training, seed, folder }, partOf(job, 0.25, 0.97))

  checkpoint(job, 'Measuring the model', 0.97)
  const card: SpeckleCard = {
    version: MODEL_CARD_VERSION,
    task: 'speckle',
    name,
    description,
    data: [`${examples.length} sets of Homodyned-K samples, simulated from ${tissues} tissues. No real recording.`],
    credit: ['The method follows Tehrani et al. 2024 and Ameri et al. 2024. None of their weights or samples is used.'],
    seed,
    command,
    accuracy: await measure({ card: { name, network, whitening }, weights }, recipe.testSets, seed, job),
    network,
    training,
    whitening,
  }
  const path = join(folder, MODEL_FILE)
  await writeModel(path, { network: problem.network, weights, card })
  return { path, card }
}
