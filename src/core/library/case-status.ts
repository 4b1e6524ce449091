import { z } from 'zod'
import { reviewSchema } from '../work/case-work.ts'
import { STAGES } from '../cases/choices.ts'

const millimetres = z.number().nullable()

/** An assessment in a few figures. Those that could not be had are null. */
export const outcomeSchema = z.object({
  verdict: reviewSchema.shape.verdict.unwrap(),
  cause: z.enum(['borderline', 'lacks-evidence', 'contradicted']).nullable(),
  toleranceMm: z.number(),
  coverage: z.number(),
  estimatedMm: millimetres,
  lowerMm: millimetres,
  upperMm: millimetres,
  landmarks: z.int(),
  /** The mean at the landmarks, and the largest. */
  measuredMm: millimetres,
  measuredMaxMm: millimetres,
  /** The mean estimate at those landmarks that have evidence. */
  estimatedAtLandmarksMm: millimetres,
  /** Of the registration under review, over the sweep. At zero or below it folds. */
  smallestJacobian: z.number(),
  estimator: z.string(),
  /** A fingerprint of the method, if it has a model or a calibration other than the shipped one. */
  variant: z.string().optional(),
  time: z.iso.datetime(),
})

const registrationStatusSchema = z.object({
  id: z.string(),
  name: z.string(),
  /** The transform file that it is, or that it corrects; null when it goes back to the headers. */
  rootPath: z.string().nullable(),
  /** It was made in the window, and is none of the data set's own. */
  corrected: z.boolean(),
  fittedToLandmarks: z.boolean(),
  /** It comes from the estimate, which is then no independent evidence. */
  ownCorrection: z.boolean(),
  outcome: outcomeSchema.nullable(),
  /** Something that the outcome depended on has changed since. */
  stale: z.boolean(),
  /** The latest review of it, which is outdated once something that the verdict depends on has changed. */
  review: reviewSchema
    .pick({ decision: true, reviewer: true, time: true })
    .extend({ outdated: z.boolean() })
    .nullable(),
  /** What a review made now would carry. */
  basis: z.string(),
})

const sweepStatusSchema = z.object({
  id: z.string(),
  name: z.string(),
  stage: z.enum(STAGES),
  usPath: z.string(),
  /** It has been opened with a file of landmarks. */
  landmarksImported: z.boolean(),
  activeRegistrationId: z.string(),
  registrations: z.array(registrationStatusSchema).min(1),
})

/** Where the work on a case stands, without any of its arrays. */
export const caseStatusSchema = z.object({ sourceChanged: z.boolean(), sweeps: z.array(sweepStatusSchema) })

export type Outcome = z.infer<typeof outcomeSchema>
export type RegistrationStatus = z.infer<typeof registrationStatusSchema>
export type SweepStatus = z.infer<typeof sweepStatusSchema>
export type CaseStatus = z.infer<typeof caseStatusSchema>
