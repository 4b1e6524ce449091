import { z } from 'zod'
import { transformSchema, vec3Schema } from '../geometry/transform-schema.ts'
import { COORDINATE_SPACES, FIELD_UNITS, STAGES, TRANSFORM_DIRECTIONS } from '../cases/choices.ts'

export const CASE_WORK_VERSION = 1

export type Stage = (typeof STAGES)[number]

const id = z.string().min(1)

const sourceFile = z.object({
  path: z.string().min(1),
  /** Of the file when the work was last based on it; null until it has been read. */
  sha256: z.string().nullable(),
  /** Which DICOM series, where a folder holds several. */
  series: z.string().optional(),
})

const landmark = z.object({
  id,
  label: z.string(),
  /** RAS millimetres of each image's own file. */
  mri: vec3Schema,
  us: vec3Schema,
  locked: z.boolean(),
  ignored: z.boolean(),
  /** The point that the matcher placed, until the user has placed it. */
  proposed: z.enum(['mri', 'us']).optional(),
})

const registration = z.object({
  id,
  name: z.string(),
  origin: z.enum(['header', 'file', 'own-estimate', 'landmark-fit', 'manual']),
  usToMri: transformSchema,
  file: sourceFile.optional(),
  /** Which way the file was taken to map points. */
  direction: z.enum(TRANSFORM_DIRECTIONS).optional(),
  /** What the user said of it, for reading it again. */
  matrixSpace: z.enum(COORDINATE_SPACES).optional(),
  fieldUnits: z.enum(FIELD_UNITS).optional(),
  /** Its file is marked as coming from Shiftscope’s own estimate. */
  ownCorrection: z.literal(true).optional(),
  /** The registration that this one corrects. */
  parentId: id.optional(),
})

const sweep = z
  .object({
    id,
    name: z.string(),
    stage: z.enum(STAGES),
    us: sourceFile,
    /** The file that the landmarks were first read from. */
    landmarkFile: sourceFile.optional(),
    /** A fingerprint of the pairs as they were last imported, to tell the user's edits from a change of the file. */
    importedLandmarks: z.string().optional(),
    /** The user said which way round, or in which space, that import was to be read. */
    landmarkReadingStated: z.literal(true).optional(),
    landmarks: z.array(landmark),
    registrations: z.array(registration).min(1),
    activeRegistrationId: id,
  })
  .refine(({ registrations, activeRegistrationId }) => registrations.some(({ id }) => id === activeRegistrationId), {
    error: 'The active registration is missing',
  })

/** A point of interest, in RAS millimetres of the MRI's file. */
const target = z.object({ id, label: z.string(), ras: vec3Schema })

/** A sign-off, with what the reviewer saw: the work may change afterwards, and this never does. */
export const reviewSchema = z.object({
  id,
  decision: z.enum(['accept', 'reject', 'unsure']),
  reviewer: z.string().trim().min(1),
  notes: z.string(),
  time: z.iso.datetime(),
  sweepId: id,
  sweepName: z.string(),
  registrationId: id,
  registrationName: z.string(),
  toleranceMm: z.number().positive(),
  /** Null when it had not been assessed. */
  verdict: z.enum(['within', 'exceeds', 'indeterminate']).nullable(),
  /** A fingerprint of everything that the verdict depended on. */
  basis: z.string(),
})

/** Everything that a user has done on one patient. */
export const caseWorkSchema = z
  .object({
    version: z.literal(CASE_WORK_VERSION),
    name: z.string(),
    mri: sourceFile,
    sweeps: z.array(sweep).min(1),
    activeSweepId: id,
    targets: z.array(target),
    /** A tumour mask in the MRI's frame, which `marginMm` grows. */
    mask: sourceFile.optional(),
    marginMm: z.number().nonnegative(),
    toleranceMm: z.number().positive(),
    /** Oldest first, and only ever added to. */
    reviews: z.array(reviewSchema),
  })
  .refine(({ sweeps, activeSweepId }) => sweeps.some(({ id }) => id === activeSweepId), {
    error: 'The active sweep is missing',
  })

export type SourceFile = z.infer<typeof sourceFile>
export type WorkLandmark = z.infer<typeof landmark>
export type Registration = z.infer<typeof registration>
export type Sweep = z.infer<typeof sweep>
export type Target = z.infer<typeof target>
export type Review = z.infer<typeof reviewSchema>
export type CaseWork = z.infer<typeof caseWorkSchema>
