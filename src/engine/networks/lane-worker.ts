import { on } from 'node:events'
import { parentPort, workerData } from 'node:worker_threads'
import { openOnnxFile } from './onnx-session.ts'

const { file, threads } = workerData as { file: Uint8Array; threads: number }
const session = await openOnnxFile(file, 'cpu', threads)
parentPort!.postMessage('open')
for await (const [inputs] of on(parentPort!, 'message')) {
  if (inputs === null) break
  parentPort!.postMessage(await session.run(inputs))
}
await session.close()
