import type { Job } from '../../core/job/job.ts'

/** Runs one piece of work at a time. Each cancels the one before it, and starts when that has wound down. */
export class NewestWins {
  private turn = Promise.resolve()
  private cancellation = new AbortController()

  constructor(private readonly job: Job) {}

  run(work: (job: Job) => Promise<void>, onFailure: (error: Error) => void): void {
    this.cancel()
    const { signal } = (this.cancellation = new AbortController())
    this.turn = this.turn.then(async () => {
      try {
        if (!signal.aborted) await work({ ...this.job, signal, onProgress: () => {} })
      } catch (error) {
        if (!signal.aborted) onFailure(error as Error)
      }
    })
  }

  cancel(): void {
    this.cancellation.abort()
  }

  async idle(): Promise<void> {
    for (let turn; turn !== this.turn;) await (turn = this.turn)
  }
}
