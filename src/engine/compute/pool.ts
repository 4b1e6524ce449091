import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { availableParallelism } from 'node:os'
import { setImmediate } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import { sharedArray, type Compute, type Kernels, type Task } from '../../core/compute/compute.ts'
import { Heap } from '../../core/compute/heap.ts'
import { instantiateKernels, takeChunk, type Batch, type BatchReply } from './protocol.ts'

const CHUNKS_PER_THREAD = 16
/** Reserved up front, because each growth sets off a garbage collection. */
const INITIAL_PAGES = 8192
const MAXIMUM_PAGES = 32768
const { resolve } = createRequire(import.meta.url)

/** Shares tasks between the calling thread and one worker for each further core. Idle workers don't hold the process open. */
export class WorkerPool implements Compute {
  readonly kernels: Kernels
  private readonly heap: Heap
  private readonly workers: Worker[]
  private readonly listeners = new Map<number, (reply: Omit<BatchReply, 'id'>) => void>()
  private heapQueue: Promise<unknown> = Promise.resolve()
  private nextId = 0

  constructor(readonly threads: number = availableParallelism()) {
    const workerData = {
      module: new WebAssembly.Module(readFileSync(resolve('#kernels'))),
      memory: new WebAssembly.Memory({ initial: INITIAL_PAGES, maximum: MAXIMUM_PAGES, shared: true }),
    }
    this.kernels = instantiateKernels(workerData)
    this.heap = new Heap(workerData.memory)
    this.workers = Array.from({ length: threads - 1 }, () => {
      const worker = new Worker(resolve('#compute-worker'), { workerData, execArgv: [] })
      worker.on('message', (reply: BatchReply) => this.listeners.get(reply.id)?.(reply))
      // The chunk that a dead worker held is lost, so no running batch can finish.
      worker.on('error', (error) => this.listeners.forEach((listener) => listener({ items: Infinity, error })))
      worker.unref()
      return worker
    })
  }

  async forEach<Args>(task: Task<Args>, count: number, args: Args, signal?: AbortSignal): Promise<void> {
    // Workers do not hear the signal, and could finish a short batch before this thread takes a chunk.
    signal?.throwIfAborted()
    const chunk = Math.ceil(count / (this.threads * CHUNKS_PER_THREAD))
    const batch: Batch = { id: this.nextId++, task: task.name, args, count, chunk, cursor: sharedArray(Int32Array, 1) }
    for (const worker of this.workers) worker.postMessage(batch)

    const faults: unknown[] = []
    let remaining = count
    const finished = Promise.withResolvers<void>()
    this.listeners.set(batch.id, ({ items, error }) => {
      if (error !== undefined) faults.push(error)
      remaining -= items
      if (remaining <= 0) finished.resolve()
    })
    for (const worker of this.workers) worker.ref()

    const run = (start: number, end: number): void => {
      signal?.throwIfAborted()
      task.run(args, start, end, this.kernels)
    }
    for (let taken; (taken = takeChunk(batch, run, faults)) > 0;) {
      remaining -= taken
      // Lets a cancellation, or another request, be heard.
      await setImmediate()
    }
    if (remaining > 0) await finished.promise

    this.listeners.delete(batch.id)
    if (this.listeners.size === 0) for (const worker of this.workers) worker.unref()
    if (faults.length > 0) throw faults[0]
  }

  withHeap<Result>(work: (heap: Heap) => Promise<Result>): Promise<Result> {
    const turn = this.heapQueue.then(() => this.heap.scoped(() => work(this.heap)))
    this.heapQueue = turn.catch(() => {})
    return turn
  }

  async close(): Promise<void> {
    await Promise.all(this.workers.map((worker) => worker.terminate()))
  }
}
