import { z } from 'zod'
import type { Estimate } from '../core/assessment/assessment.ts'
import { caseWorkSchema, reviewSchema, type CaseWork, type Review } from '../core/work/case-work.ts'
import { workPaths, type Hashes } from '../core/work/work-sources.ts'
import { engineCall } from './engine-call.ts'
import { methodFields } from './estimator-calls.ts'

const path = z.string().min(1)

/** Each call carries the whole work, so that a new engine can carry on where a crashed one stopped. */
const openWorkSchema = z.object({ work: caseWorkSchema, hashes: z.record(z.string(), z.string()) })
const pathsOf = ({ work, model }: { work: CaseWork; model?: string }): (string | undefined)[] => [
  ...workPaths(work),
  model,
]

export interface RestoredWork {
  readonly work: CaseWork
  readonly hashes: Hashes
}

export interface SaveReceipt {
  readonly folder: string
  /** False when the data's folder is read-only. */
  readonly besideData: boolean
  /** What a review of the active registration would carry. */
  readonly basis: string
  /** What someone else has changed in another way. Unless it is empty, nothing was saved. */
  readonly conflicts: readonly string[]
  /** The saved work has edits from elsewhere, to this sweep or to what it is judged by. */
  readonly editedElsewhere: boolean
}

export const savedCalls = {
  /** Joins one sweep, as its files give it, to the work that is saved on its MRI, which is `base`. */
  restoreWork: engineCall<RestoredWork & { readonly base: CaseWork | null }>()({
    request: caseWorkSchema,
    paths: workPaths,
  }),
  /** Saves the edits that lead from `base` to `work`. */
  saveWork: engineCall<SaveReceipt>()({
    request: openWorkSchema.extend({ base: caseWorkSchema.nullable(), overrule: z.boolean() }),
    paths: pathsOf,
  }),
  /** Of a registration of the active sweep. It is saved, and read back for as long as it holds. */
  estimateError: engineCall<Estimate>()({
    request: openWorkSchema.extend({ ...methodFields, registrationId: z.string() }),
    paths: pathsOf,
  }),
  /** Of the active registration. It is on disk before the answer comes. */
  addReview: engineCall<Review>()({
    request: openWorkSchema.extend({
      review: reviewSchema.pick({ decision: true, reviewer: true, notes: true, verdict: true }),
    }),
    paths: pathsOf,
  }),
  /** Writes the report of the active registration to `path`, or with `forPrinting` returns it to be printed there. */
  exportReport: engineCall<string | null>()({
    request: openWorkSchema.extend({
      ...methodFields,
      path,
      forPrinting: z.boolean(),
      includeIdentifiers: z.boolean(),
      warnings: z.array(z.string()),
    }),
    paths: (request) => [...pathsOf(request), request.path],
  }),
}
