import { createRequire } from 'node:module'
import type * as OnnxRuntime from 'onnxruntime-common'
import { mapValues, type Tensors } from '../../core/networks/network.ts'
import { loadTensorFlow } from './load-tensorflow.ts'
import { encodeOnnx, type Model } from './onnx-model.ts'
import { fromTensorFlow, tensorFlowOps, toTensorFlow } from './tensorflow-ops.ts'

/** A model that is loaded on some hardware. */
export interface Session {
  readonly run: (inputs: Tensors) => Promise<Tensors>
  readonly close: () => Promise<void>
}

function loadOnnxRuntime(): typeof OnnxRuntime {
  // Otherwise it reports its use to its makers over the network.
  process.env.ORT_DISABLE_TELEMETRY = '1'
  const runtime = createRequire(import.meta.url)('#onnxruntime') as typeof OnnxRuntime
  runtime.env.logLevel = 'fatal'
  return runtime
}

export async function openOnnxRuntime(model: Model, provider: string, threads: number): Promise<Session> {
  const { InferenceSession, Tensor } = loadOnnxRuntime()
  const session = await InferenceSession.create(encodeOnnx(model), {
    executionProviders: [provider],
    intraOpNumThreads: threads,
    logSeverityLevel: 4,
    // DirectML cannot use memory patterns, and idle threads that spin would slow the matcher's.
    enableMemPattern: provider !== 'dml',
    extra: { session: { force_spinning_stop: '1' } },
  })
  return {
    run: async (inputs) => {
      const outputs = await session.run(mapValues(inputs, ({ values, shape }) => new Tensor(values, shape)))
      return mapValues(outputs, ({ dims, data }) => ({ shape: dims, values: data as Float32Array }))
    },
    close: () => session.release(),
  }
}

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
