import type { Job } from '../../core/job/job.ts'
import { WorkerPool } from './pool.ts'

let processPool: WorkerPool | undefined

/** A job on the process's one pool of workers, which starts on first use. */
export function createJob(options: Partial<Job> = {}): Job {
  return {
    compute: options.compute ?? (processPool ??= new WorkerPool()),
    signal: options.signal ?? new AbortController().signal,
    onProgress: options.onProgress ?? (() => {}),
  }
}
