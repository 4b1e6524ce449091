import { mapValues, type Tensors } from './network.ts'

const [MEAN_DECAY, SQUARE_DECAY, EPSILON] = [0.9, 0.999, 1e-8]

/** Plain arrays, so that a checkpoint holds all of it and a resumed run is the same as an unbroken one. */
export interface AdamState {
  step: number
  readonly weights: Tensors
  readonly means: Record<string, Float32Array>
  readonly squares: Record<string, Float32Array>
}

export function startAdam(weights: Tensors): AdamState {
  const zeros = (): Record<string, Float32Array> => mapValues(weights, ({ values }) => new Float32Array(values.length))
  return { step: 0, weights, means: zeros(), squares: zeros() }
}

/** Kingma and Ba's update, in place. */
export function adamStep(state: AdamState, gradients: Tensors, learningRate: number): void {
  state.step++
  const rate = learningRate / (1 - MEAN_DECAY ** state.step)
  const squareScale = 1 / (1 - SQUARE_DECAY ** state.step)
  for (const [name, { values: gradient }] of Object.entries(gradients)) {
    const [weights, means, squares] = [state.weights[name].values, state.means[name], state.squares[name]]
    for (let n = 0; n < weights.length; n++) {
      means[n] = MEAN_DECAY * means[n] + (1 - MEAN_DECAY) * gradient[n]
      squares[n] = SQUARE_DECAY * squares[n] + (1 - SQUARE_DECAY) * gradient[n] * gradient[n]
      weights[n] -= (rate * means[n]) / (Math.sqrt(squares[n] * squareScale) + EPSILON)
    }
  }
}
