import { createRequire } from 'node:module'
import type * as OnnxRuntime from 'onnxruntime-common'
import { mapValues, type Tensors } from '../../core/networks/network.ts'

/** A model that is loaded on some hardware. */
export interface Session {
  readonly run: (inputs: Tensors) => Promise<Tensors>
  readonly close: () => Promise<void>
}

// Otherwise it reports its use to its makers over the network. Only the main thread can set this for native code.
process.env.ORT_DISABLE_TELEMETRY = '1'

function loadOnnxRuntime(): typeof OnnxRuntime {
  const runtime = createRequire(import.meta.url)('#onnxruntime') as typeof OnnxRuntime
  runtime.env.logLevel = 'fatal'
  return runtime
}

export async function openOnnxFile(file: Uint8Array, provider: string, threads: number): Promise<Session> {
  const { InferenceSession, Tensor } = loadOnnxRuntime()
  const session = await InferenceSession.create(file, {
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
