import { create } from 'zustand'
import type { Progress } from '../../core/job/job.ts'
import type { EngineCallName } from '../../ipc/engine-calls.ts'
import { callEngine, type CallOptions, type CallRequest, type CallResponse } from '../bridge/engine.ts'

export interface RunningJob {
  readonly id: string
  readonly title: string
  readonly progress: Progress
  readonly cancel: () => void
}

export const useJobs = create(() => ({ jobs: [] as RunningJob[] }))

/** An engine call that shows in the status bar, with its progress and a way to cancel it, until it ends. */
export async function runJob<Name extends EngineCallName>(
  title: string,
  name: Name,
  request: CallRequest<Name>,
  options: CallOptions<Name> = {},
): Promise<CallResponse<Name>> {
  const id = crypto.randomUUID()
  const cancellation = new AbortController()
  const job = { id, title, progress: { stage: '', fraction: 0 }, cancel: () => cancellation.abort() }
  useJobs.setState(({ jobs }) => ({ jobs: [...jobs, job] }))
  try {
    return await callEngine(name, request, {
      ...options,
      signal: AbortSignal.any([cancellation.signal, ...(options.signal ? [options.signal] : [])]),
      onProgress(progress) {
        useJobs.setState(({ jobs }) => ({
          jobs: jobs.map((other) => (other.id === id ? { ...job, progress } : other)),
        }))
        options.onProgress?.(progress)
      },
    })
  } finally {
    useJobs.setState(({ jobs }) => ({ jobs: jobs.filter((other) => other.id !== id) }))
  }
}
