import { mapValues } from '../../core/networks/network.ts'
import { loadTensorFlow } from './load-tensorflow.ts'
import { encodeOnnx, type Model } from './onnx-model.ts'
import { openOnnxFile, type Session } from './onnx-session.ts'
import { fromTensorFlow, tensorFlowOps, toTensorFlow } from './tensorflow-ops.ts'

export const openOnnxRuntime = (model: Model, provider: string, threads: number): Promise<Session> =>
  openOnnxFile(encodeOnnx(model), provider, threads)

/** On a CUDA device when TensorFlow has one, else on the CPU. */
export function openTensorFlow({ network, weights }: Model): Session {
  const tf = loadTensorFlow()
  const parameters = mapValues(weights, (tensor) => toTensorFlow(tf, tensor))
  return {
    run: async (inputs) => {
      const outputs = tf.tidy(() =>
        network.forward(
          tensorFlowOps(tf, parameters),
          mapValues(inputs, (tensor) => toTensorFlow(tf, tensor)),
        ),
      )
      const results = mapValues(outputs, fromTensorFlow)
      tf.dispose(outputs)
      return results
    },
    close: async () => tf.dispose(parameters),
  }
}
