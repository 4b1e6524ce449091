import type { reviewCalls } from '../../ipc/review-calls.ts'
import type { Handlers } from './handler.ts'

export const reviewHandlers: Handlers<typeof reviewCalls> = {
  describeEngine: (_request, { job }) => ({ threads: job.compute.threads }),
}
