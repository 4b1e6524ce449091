import { SingleBar } from 'cli-progress'
import type { Job } from '../core/job/job.ts'
import { createJob } from '../engine/compute/create-job.ts'

/** Runs a job with a progress bar on standard error (a line for each stage when that is no terminal) and Ctrl-C to cancel. */
export async function runJob<Result>(work: (job: Job) => Promise<Result>): Promise<Result> {
  const cancellation = new AbortController()
  const cancel = (): void => cancellation.abort()
  process.once('SIGINT', cancel)
  const bar = new SingleBar({
    format: '{bar} {percentage}%  {stage}',
    barsize: 30,
    clearOnComplete: true,
    barCompleteChar: '█',
    barIncompleteChar: '░',
  })
  let lastStage = 'Starting'
  bar.start(1, 0, { stage: lastStage })
  try {
    return await work(
      createJob({
        signal: cancellation.signal,
        onProgress: ({ stage, fraction }) => {
          bar.update(fraction, { stage })
          if (!process.stderr.isTTY && stage !== lastStage) console.error(`${Math.round(100 * fraction)}% ${stage}`)
          lastStage = stage
        },
      }),
    )
  } finally {
    bar.stop()
    process.off('SIGINT', cancel)
  }
}
