import type { Random } from '../numeric/random.ts'
import type { ErrorNetworkConfig } from './error-network-config.ts'
import { dropoutName } from './error-network.ts'
import { filledTensor, type NumericTensor, type Tensors } from './network.ts'

export const MONTE_CARLO_SAMPLES = 200

/** For each patch, the mean of the Monte Carlo samples and then their standard deviation, in millimetres. */
export type Predictions = Float32Array

/**
 * Training draws one sample, with a mask for each patch. Inference draws many, each with one mask for all patches, so
 * that a patch's answer doesn't depend on which others it is run with.
 */
export function dropoutMasks({ head }: ErrorNetworkConfig, samples: number, masks: number, random: Random): Tensors {
  return Object.fromEntries(
    head.map(({ width, dropout }, layer) => [
      dropoutName(layer),
      filledTensor([samples, masks, width], () => (random.uniform() < dropout ? 0 : 1 / (1 - dropout))),
    ]),
  )
}

export function summariseSamples({ shape: [samples, patches], values }: NumericTensor): Predictions {
  const predictions = new Float32Array(2 * patches)
  for (let patch = 0; patch < patches; patch++) {
    let sum = 0
    let squares = 0
    for (let at = patch; at < values.length; at += patches) {
      sum += values[at]
      squares += values[at] ** 2
    }
    predictions[2 * patch] = sum / samples
    predictions[2 * patch + 1] = Math.sqrt(Math.max(0, squares - sum ** 2 / samples) / Math.max(1, samples - 1))
  }
  return predictions
}
