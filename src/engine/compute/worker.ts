import { parentPort, workerData } from 'node:worker_threads'
import type { Task } from '../../core/compute/compute.ts'
import { instantiateKernels, takeChunk, type Batch, type BatchReply, type WorkerSetup } from './protocol.ts'

const taskModules = import.meta.glob<Record<string, Task<unknown>>>('../../core/**/*.task.ts', { eager: true })
const tasks = new Map(
  Object.values(taskModules).flatMap((exported) => Object.values(exported).map((task) => [task.name, task])),
)
const kernels = instantiateKernels(workerData as WorkerSetup)

parentPort!.on('message', (batch: Batch) => {
  const faults: unknown[] = []
  const run = (start: number, end: number): void => tasks.get(batch.task)!.run(batch.args, start, end, kernels)
  let items = 0
  for (let taken; (taken = takeChunk(batch, run, faults)) > 0;) items += taken
  if (items > 0) parentPort!.postMessage({ id: batch.id, items, error: faults[0] } satisfies BatchReply)
})
