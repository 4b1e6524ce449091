import type { Kernels } from '../../core/compute/compute.ts'

export interface WorkerSetup {
  readonly module: WebAssembly.Module
  readonly memory: WebAssembly.Memory
}

/** A range that threads share by taking one chunk at a time from `cursor`. */
export interface Batch {
  readonly id: number
  readonly task: string
  readonly args: unknown
  readonly count: number
  readonly chunk: number
  readonly cursor: Int32Array
}

export interface BatchReply {
  readonly id: number
  readonly items: number
  readonly error?: unknown
}

export function instantiateKernels({ module, memory }: WorkerSetup): Kernels {
  return new WebAssembly.Instance(module, { env: { memory } }).exports as Kernels
}

/** Takes the next chunk and returns its item count: zero when none is left. After a fault, `run` is not called again. */
export function takeChunk(batch: Batch, run: (start: number, end: number) => void, faults: unknown[]): number {
  const start = Math.min(batch.count, Atomics.add(batch.cursor, 0, batch.chunk))
  const end = Math.min(batch.count, start + batch.chunk)
  try {
    if (end > start && faults.length === 0) run(start, end)
  } catch (error) {
    faults.push(error)
  }
  return end - start
}
