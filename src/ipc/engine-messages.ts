import { z } from 'zod'
import type { Question } from '../core/cases/question.ts'
import type { Progress } from '../core/job/job.ts'
import type { Piece } from './pieces.ts'

/** What the window sends down its port to the engine. Arrays take this one hop, and never pass through main. */
export const engineRequestSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('call'), id: z.int(), name: z.string(), request: z.unknown() }),
  z.object({ kind: z.literal('cancel'), id: z.int() }),
])
export type EngineRequest = z.infer<typeof engineRequestSchema>

export interface Failure {
  /** `input` is the user's to put right, and `fault` is ours. */
  readonly cause: 'input' | 'cancelled' | 'crashed' | 'fault'
  readonly message: string
  /** What the user can answer to get past it. */
  readonly question?: Question
}

export type EngineReply = { readonly id: number } & (
  | { readonly kind: 'progress'; readonly progress: Progress }
  | { readonly kind: 'piece'; readonly piece: Piece }
  | { readonly kind: 'event'; readonly event: unknown }
  | { readonly kind: 'result'; readonly result: unknown }
  | { readonly kind: 'failure'; readonly failure: Failure }
)
