import { on } from 'node:events'
import { createRequire } from 'node:module'
import { Worker } from 'node:worker_threads'
import type { Tensors } from '../../core/networks/network.ts'
import { encodeOnnx, type Model } from './onnx-model.ts'
import type { Session } from './onnx-session.ts'

/** Each holds a copy of the model and of its activations. */
const MOST_LANES = 16

/** One worker thread, which answers runs in the order that they were asked. */
function startLane(file: Uint8Array, threads: number): Session & { opened: Promise<unknown> } {
  const script = createRequire(import.meta.url).resolve('#lane-worker')
  const worker = new Worker(script, { workerData: { file, threads }, execArgv: [] })
  const exited = new Promise((done) => worker.once('exit', done))
  const replies = on(worker, 'message')
  // Chained, so that a worker's error fails every later run too.
  let last: Promise<IteratorResult<Tensors[]>> = replies.next()
  return {
    opened: last,
    run: async (inputs) => {
      worker.postMessage(inputs)
      last = last.then(() => replies.next())
      return (await last).value[0]
    },
    close: async () => {
      // Terminating a thread inside ONNX Runtime would abort the process.
      worker.postMessage(null)
      await exited
    },
  }
}

/**
 * For many small runs on the CPU: each core takes whole runs. ONNX Runtime's own threads share out every operator,
 * which leaves them waiting for each other, and for twice the whole time when another program takes a core.
 */
export async function openLanes(model: Model, threads: number): Promise<Session> {
  const file = encodeOnnx(model)
  const count = Math.min(threads, MOST_LANES)
  const lanes = Array.from({ length: count }, () => startLane(file, Math.floor(threads / count)))
  const close = async (): Promise<void> => {
    await Promise.all(lanes.map((lane) => lane.close()))
  }
  try {
    await Promise.all(lanes.map(({ opened }) => opened))
  } catch (error) {
    await close()
    throw error
  }
  let turn = 0
  return { run: (inputs) => lanes[turn++ % count].run(inputs), close }
}
