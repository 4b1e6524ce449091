import type { z } from 'zod'
import type { Job } from '../../core/job/job.ts'
import type { EngineCalls, EventOf, ResponseOf } from '../../ipc/engine-call.ts'

export interface CallContext<Event = never> {
  /** Its progress and cancellation are wired to the caller. */
  readonly job: Job
  /** The app's own folder in the user's profile. */
  readonly dataFolder: string
  readonly emit: (event: Event) => void
  /** Lets the window name paths that follow from a chosen one, such as the files that a manifest lists. */
  readonly grant: (paths: readonly string[]) => void
}

export type Handlers<Calls extends EngineCalls> = {
  [Name in keyof Calls]: (
    request: z.output<Calls[Name]['request']>,
    context: CallContext<EventOf<Calls[Name]>>,
  ) => ResponseOf<Calls[Name]> | Promise<ResponseOf<Calls[Name]>>
}
