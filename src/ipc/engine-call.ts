import type { z } from 'zod'

export interface EngineCall<Schema extends z.ZodType = z.ZodType, Response = unknown, Event = unknown> {
  readonly request: Schema
  /** Every path that a request names. The engine refuses the call unless the user chose them all. */
  paths(request: z.output<Schema>): readonly (string | undefined)[]
  /** Never set: it only carries the types. */
  readonly types?: { readonly response: Response; readonly event: Event }
}

/** Declares a call: `engineCall<Response>()({ request, paths })`. `Event` is what it may emit while it runs. */
export function engineCall<Response, Event = never>() {
  return <Schema extends z.ZodType>(call: EngineCall<Schema, Response, Event>): EngineCall<Schema, Response, Event> =>
    call
}

export type EngineCalls = Record<string, EngineCall>
export type ResponseOf<Call extends EngineCall> = NonNullable<Call['types']>['response']
export type EventOf<Call extends EngineCall> = NonNullable<Call['types']>['event']
