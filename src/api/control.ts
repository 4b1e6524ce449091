import { z } from 'zod'
import { InputError } from '../core/job/input-error.ts'
import type { Progress } from '../core/job/job.ts'

/** What every long call takes among its options. */
export interface Control {
  /** Cancels the call, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal
  readonly onProgress?: (progress: Progress) => void
}

export const path = z.string().min(1)

/** A script in plain JavaScript has no compiler to catch a misspelt option, which must not pass for its default. */
export function checked<Schema extends z.ZodType>(call: string, schema: Schema, argument: unknown): z.output<Schema> {
  const result = schema.safeParse(argument)
  if (!result.success) throw new InputError(`${call}: Correct its arguments.\n${z.prettifyError(result.error)}`)
  return result.data
}
