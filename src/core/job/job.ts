import type { Compute } from '../compute/compute.ts'

export interface Progress {
  /** What is being done, in words for the user. */
  readonly stage: string
  /** Of the whole job, from 0 to 1. */
  readonly fraction: number
}

/** What every long computation is handed: the cores, a way to be cancelled, and a listener. */
export interface Job {
  readonly compute: Compute
  readonly signal: AbortSignal
  readonly onProgress: (progress: Progress) => void
}

/** Reports progress, and throws if the job was cancelled. */
export function checkpoint(job: Job, stage: string, fraction: number): void {
  job.signal.throwIfAborted()
  job.onProgress({ stage, fraction })
}

/** A job whose whole progress fills the span from `start` to `end` of its parent's. */
export function partOf(job: Job, start: number, end: number): Job {
  return {
    ...job,
    onProgress: ({ stage, fraction }) => job.onProgress({ stage, fraction: start + fraction * (end - start) }),
  }
}

/** A job that names itself before each of its stages. */
export function labelled(job: Job, label: string): Job {
  return { ...job, onProgress: ({ stage, fraction }) => job.onProgress({ stage: `${label}: ${stage}`, fraction }) }
}

/** For one of many small steps, whose parent reports for them all. */
export const silent = (job: Job): Job => ({ ...job, onProgress: () => {} })
