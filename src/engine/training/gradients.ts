import type { Tensor } from '@tensorflow/tfjs-core'
import { mapValues, type Ops, type Tensors } from '../../core/networks/network.ts'
import { loadTensorFlow } from '../networks/load-tensorflow.ts'
import { fromTensorFlow, tensorFlowOps, toTensorFlow } from '../networks/tensorflow-ops.ts'

/** Runs the network on a batch, and gives a tensor whose mean is to be made small. */
export type Loss = <T>(ops: Ops<T>, batch: Readonly<Record<string, T>>) => T

function withLoss<Result>(
  loss: Loss,
  weights: Tensors,
  batch: Tensors,
  use: (lossOf: (...parameters: Tensor[]) => Tensor, parameters: Tensor[]) => Result,
): Result {
  const tf = loadTensorFlow()
  const names = Object.keys(weights)
  let result: Result
  tf.tidy(() => {
    const inputs = mapValues(batch, (tensor) => toTensorFlow(tf, tensor))
    const lossOf = (...parameters: Tensor[]): Tensor =>
      tf.mean(loss(tensorFlowOps(tf, Object.fromEntries(names.map((name, n) => [name, parameters[n]]))), inputs))
    result = use(
      lossOf,
      names.map((name) => toTensorFlow(tf, weights[name])),
    )
  })
  return result!
}

export function lossOn(loss: Loss, weights: Tensors, batch: Tensors): number {
  return withLoss(loss, weights, batch, (lossOf, parameters) => lossOf(...parameters).dataSync()[0])
}

export function gradientsOn(loss: Loss, weights: Tensors, batch: Tensors): { loss: number; gradients: Tensors } {
  return withLoss(loss, weights, batch, (lossOf, parameters) => {
    const { value, grads } = loadTensorFlow().valueAndGrads(lossOf)(parameters)
    const gradients = Object.keys(weights).map((name, n) => [name, fromTensorFlow(grads[n])])
    return { loss: value.dataSync()[0], gradients: Object.fromEntries(gradients) }
  })
}
