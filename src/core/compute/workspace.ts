import type { Job } from '../job/job.ts'
import type { Heap } from './heap.ts'
import { kernelTask } from './kernel.task.ts'

/** A job that holds the kernels' memory. */
export interface Workspace extends Job {
  readonly heap: Heap
}

export function withWorkspace<Result>(job: Job, work: (workspace: Workspace) => Promise<Result>): Promise<Result> {
  return job.compute.withHeap((heap) => work({ ...job, heap }))
}

/** Runs a kernel over a range on every core. Arrays of the heap are passed as their addresses. */
export function runKernel(
  job: Job,
  kernel: string,
  count: number,
  ...args: (number | ArrayBufferView)[]
): Promise<void> {
  const numbers = args.map((arg) => (typeof arg === 'number' ? arg : arg.byteOffset))
  return job.compute.forEach(kernelTask, count, { kernel, args: numbers }, job.signal)
}
