import { filledTensor, mapValues, type Network, type Ops, type Tensors } from '../../networks/network.ts'
import type { Random } from '../../numeric/random.ts'
import { INPUTS } from './inputs.ts'

/**
 * The last layer holds a pair of numbers for each of these, one for each parameter. All but the mean are square
 * roots: of the standard deviation, and of the distances down to the 5% and up to the 95% quantile.
 */
const HEADS = ['mean', 'deviation', 'below', 'above'] as const
export const LEAST_DEVIATION = 0.005
const TAIL = 0.05

/** The likelihood alone would spend the network on the easy cases, which add little to the overall error. */
const [SQUARED_ERROR_WEIGHT, QUANTILE_WEIGHT] = [40, 30]
/** Before the softplus: a standard deviation of 0.004. */
const INITIAL_SPREAD = -5.5

export const layerWidths = (hidden: readonly number[]): number[] => [INPUTS, ...hidden, 2 * HEADS.length]

/** The shapes of the random tensors. Each weight in them is an independent Gaussian with a learnt mean and spread. */
export function tensorShapes(hidden: readonly number[]): Record<string, number[]> {
  const widths = layerWidths(hidden)
  return Object.fromEntries(
    widths.slice(1).flatMap((to, layer) => [
      [`weight${layer}`, [widths[layer], to]],
      [`bias${layer}`, [1, to]],
    ]),
  )
}

function posteriorOf<T>(ops: Ops<T>, hidden: readonly number[]): Record<string, { mean: T; deviation: T }> {
  return mapValues(tensorShapes(hidden), (shape, name) => {
    const isLast = name.endsWith(String(hidden.length))
    const initial = name.startsWith('bias')
      ? { mean: isLast ? 0.5 : 0 }
      : { deviation: (isLast ? 0.1 : 1) / Math.sqrt(shape[0]) }
    return {
      mean: ops.parameter(`${name}.mean`, shape, initial),
      deviation: ops.softplus(ops.parameter(`${name}.spread`, shape, { mean: INITIAL_SPREAD })),
    }
  })
}

/** Besides the features, it takes one standard normal number for each weight. */
export function bayesianNetwork(hidden: readonly number[]): Network {
  return {
    inputs: { features: ['sets', INPUTS], ...tensorShapes(hidden) },
    outputs: { heads: ['sets', 2 * HEADS.length] },
    forward: (ops, inputs) => {
      const drawn = mapValues(posteriorOf(ops, hidden), ({ mean, deviation }, name) =>
        ops.add(mean, ops.multiply(deviation, inputs[name])),
      )
      let x = inputs.features
      for (let layer = 0; layer <= hidden.length; layer++) {
        x = ops.add(ops.matMul(layer > 0 ? ops.relu(x) : x, drawn[`weight${layer}`]), drawn[`bias${layer}`])
      }
      return { heads: x }
    },
  }
}

export function weightNoise(hidden: readonly number[], random: Random): Tensors {
  return mapValues(tensorShapes(hidden), (shape) => filledTensor(shape, () => random.normal()))
}

/** Matrices that pick each head's pair out of the last layer. A training batch carries them. */
export const HEAD_PICKERS: Tensors = Object.fromEntries(
  HEADS.map((name, head) => [
    name,
    filledTensor([2 * HEADS.length, 2], (at) => Number(at === 4 * head || at === 4 * head + 3)),
  ]),
)

/** The negative evidence lower bound for each example (Bayes by Backprop), with a standard normal prior on the weights. */
export function variationalLoss(hidden: readonly number[], examples: number) {
  return <T>(ops: Ops<T>, batch: Readonly<Record<string, T>>): T => {
    const square = (x: T): T => ops.multiply(x, x)
    const times = (x: T, factor: number): T => ops.multiply(x, ops.scalar(factor))
    const pinball = (beyond: T): T => ops.subtract(ops.relu(beyond), times(beyond, TAIL))

    const { heads } = bayesianNetwork(hidden).forward(ops, batch)
    const [mean, root, below, above] = HEADS.map((name) => ops.matMul(heads, batch[name]))
    const miss = ops.subtract(batch.truth, mean)
    const deviation = ops.add(square(root), ops.scalar(LEAST_DEVIATION))
    const tails = ops.add(pinball(ops.subtract(miss, square(above))), pinball(times(ops.add(miss, square(below)), -1)))
    const shapes = tensorShapes(hidden)
    // The loss is averaged over the two parameters, so the divergence is shared between them.
    const divergence = Object.entries(posteriorOf(ops, hidden))
      .map(([name, weight]) => {
        const twice = ops.subtract(square(weight.mean), ops.log(square(weight.deviation)))
        const average = ops.mean(ops.add(twice, square(weight.deviation)), [0, 1])
        return times(average, (shapes[name][0] * shapes[name][1]) / (4 * examples))
      })
      .reduce((sum, term) => ops.add(sum, term))
    return [
      ops.log(deviation),
      times(square(ops.divide(miss, deviation)), 0.5),
      times(square(miss), SQUARED_ERROR_WEIGHT),
      times(tails, QUANTILE_WEIGHT),
      divergence,
    ].reduce((sum, term) => ops.add(sum, term))
  }
}
