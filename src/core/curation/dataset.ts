import { z } from 'zod'
import { affineSchema, vec3Schema } from '../geometry/transform-schema.ts'
import { PROTOCOLS, SAMPLINGS } from './choices.ts'
import { curationSettingsSchema } from './settings.ts'

export const DATASET_FORMAT = 'shiftscope-dataset'
export const DATASET_VERSION = 1

/** One name and never a path, so that a data set can't point outside its folder. */
const plainName = z.string().regex(/^\w[\w.-]*$/)

/** A pair of patches. Sample `n` of a case is row `n` of its `patches.npy` and `labels.npy`. */
const sampleSchema = z.object({
  /** An index into the case's deformations. */
  deformation: z.number().int().nonnegative(),
  sampling: z.enum(SAMPLINGS),
  /** The number of the landmark that it lies at or near. */
  landmark: z.number().int().nullable(),
  /** On the case's grid. The whole patch lies within the grid. */
  centreVoxel: vec3Schema,
  centreRas: vec3Schema,
  /** The label: the mean length of the error vectors over the patch. */
  errorMm: z.number(),
  /** Their mean, from the ultrasound's anatomy to the same anatomy in the MRI. */
  vectorMm: vec3Schema,
  /** The share of the ultrasound patch that holds data. */
  sweepShare: z.number(),
})

const deformationSchema = z.object({
  name: plainName,
  protocol: z.enum(PROTOCOLS),
  /** What was drawn, such as `controlPoints` or `shiftMm`. */
  parameters: z.record(z.string(), z.number()),
})

const landmarkSchema = z.object({
  /** Its place in the source file, from 1. */
  number: z.number().int(),
  label: z.string(),
  /** RAS millimetres of each source image. The MRI's frame is also the curated volumes'. */
  mri: vec3Schema,
  us: vec3Schema,
  /** The real error, under the registration that the case came with. */
  acquiredMm: z.number(),
  residualMm: z.number(),
  /** Null with too few landmarks, or where the truth was not fitted to them. */
  leaveOneOutMm: z.number().nullable(),
  suspect: z.boolean(),
  /** Why it was left out of the fit and the patches. */
  excluded: z.string().nullable(),
})

export const caseRecordSchema = z.object({
  id: z.string(),
  patient: z.string(),
  /** Under `cases/`. */
  folder: plainName,
  /** The data set that it came from, for its credit. */
  collection: z.string(),
  contrast: z.string().nullable(),
  /** The files that it came from, relative to the data set; null for a case that was made in memory. */
  files: z
    .object({ mri: z.string(), us: z.string(), landmarks: z.string(), transform: z.string().optional() })
    .nullable(),
  /** Of everything that its files depend on. */
  fingerprint: z.string(),
  notes: z.array(z.string()),
  grid: z.object({ size: vec3Schema, voxelToRas: affineSchema }),
  truth: z.enum(['silver', 'exact']),
  smallestJacobian: z.number().nullable(),
  landmarks: z.array(landmarkSchema),
  deformations: z.array(deformationSchema),
  samples: z.array(sampleSchema),
})

/** Patients, by their part in one experiment. */
const foldSchema = z.object({
  name: z.string(),
  train: z.array(z.string()),
  validation: z.array(z.string()),
  test: z.array(z.string()),
})

export const exclusionSchema = z.object({
  case: z.string().min(1),
  /** A landmark's number, or null for the whole case. */
  landmark: z.number().int().min(1).nullable(),
  reason: z.string().trim().min(1),
})

/** `recipe.json`: what a run was asked for. It is written first, so that a run can resume. */
export const recipeSchema = z.object({
  format: z.literal(DATASET_FORMAT),
  version: z.literal(DATASET_VERSION),
  /** The folder or manifest that the cases were found in, relative to the data set. */
  source: z.string().nullable(),
  settings: curationSettingsSchema,
  exclusions: z.array(exclusionSchema),
})

/** `dataset.json`, which exists only while the data set is complete. */
export const datasetSchema = recipeSchema.extend({
  cases: z.array(caseRecordSchema),
  skipped: z.array(z.object({ id: z.string(), reason: z.string() })),
  /** One for 60/20/20, and one for each patient when leaving one out. */
  folds: z.array(foldSchema),
})

export type Sample = z.infer<typeof sampleSchema>
export type DeformationRecord = z.infer<typeof deformationSchema>
export type LandmarkRecord = z.infer<typeof landmarkSchema>
export type CaseRecord = z.infer<typeof caseRecordSchema>
export type Fold = z.infer<typeof foldSchema>
export type Exclusion = z.infer<typeof exclusionSchema>
export type Recipe = z.infer<typeof recipeSchema>
export type Dataset = z.infer<typeof datasetSchema>
