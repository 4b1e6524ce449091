import type { Heap } from './heap.ts'

/** The SIMD functions of `src/kernels`. Arrays are passed as their byte offsets in the heap. */
export type Kernels = Record<string, (...args: number[]) => number>

/**
 * Work on items `start` to `end` of a range, which any thread may run. Workers find the tasks that `*.task.ts` files
 * export. Arguments are cloned, so results go into shared arrays. No item may depend on how the range is split.
 */
export interface Task<Args> {
  readonly name: string
  readonly run: (args: Args, start: number, end: number, kernels: Kernels) => void
}

export interface Compute {
  readonly threads: number
  /** For calls too short to share out. */
  readonly kernels: Kernels
  /** Runs items 0 to `count` of a task on every core. */
  forEach<Args>(task: Task<Args>, count: number, args: Args, signal?: AbortSignal): Promise<void>
  /** Lends out the kernels' memory, to one borrower at a time. Its arrays must not outlive `work`. */
  withHeap<Result>(work: (heap: Heap) => Promise<Result>): Promise<Result>
}

export interface ArrayType<T> {
  readonly BYTES_PER_ELEMENT: number
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): T
}

/** A zeroed array that tasks on other threads can read and write. */
export function sharedArray<T>(Type: ArrayType<T>, length: number): T {
  return new Type(new SharedArrayBuffer(length * Type.BYTES_PER_ELEMENT), 0, length)
}
