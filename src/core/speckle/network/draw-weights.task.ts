import type { Task } from '../../compute/compute.ts'
import type { Tensors } from '../../networks/network.ts'
import { seededRandom } from '../../numeric/random.ts'
import { tensorShapes } from './bayesian-network.ts'

/** Each draw's layers in turn, each as its weights and then its biases. Every set meets the same draws. */
export const drawWeightsTask: Task<{ hidden: readonly number[]; weights: Tensors; drawn: Float32Array }> = {
  name: 'speckle-draws',
  run: ({ hidden, weights, drawn }, start, end) => {
    const gaussians = Object.keys(tensorShapes(hidden)).map((name) => ({
      means: weights[`${name}.mean`].values,
      deviations: weights[`${name}.spread`].values.map((spread) => Math.log1p(Math.exp(spread))),
    }))
    let at = start * gaussians.reduce((sum, { means }) => sum + means.length, 0)
    for (let draw = start; draw < end; draw++) {
      const random = seededRandom('weight draw', draw)
      for (const { means, deviations } of gaussians)
        for (let n = 0; n < means.length; n++) drawn[at++] = means[n] + deviations[n] * Math.fround(random.normal())
    }
  },
}
