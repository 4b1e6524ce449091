import { z } from 'zod'
import { exclusionSchema } from '../core/curation/dataset.ts'
import { curationSettingsSchema } from '../core/curation/settings.ts'
import { createJob } from '../engine/compute/create-job.ts'
import {
  curateDataset,
  type CurateOptions as EngineOptions,
  type CurationRun,
} from '../engine/curation/curate-dataset.ts'
import { checked, path, type Control } from './control.ts'

const optionsSchema = z.strictObject({
  out: path,
  // The engine checks the values, once it has merged them with an earlier run's.
  settings: z.partialRecord(curationSettingsSchema.keyof(), z.any()).optional(),
  replace: z.boolean().optional(),
  exclude: z.array(exclusionSchema).optional(),
  include: z.array(exclusionSchema.omit({ reason: true })).optional(),
  shard: z
    .object({ index: z.int().min(1), count: z.int() })
    .refine(({ index, count }) => index <= count, 'The index runs from 1 to the count')
    .optional(),
})

export interface CurateOptions extends Control, EngineOptions {
  /** The data set's folder. An earlier run there is resumed. */
  readonly out: string
}

/** Makes a training set of patches with known error from a folder of cases or a CSV manifest, as `shiftscope curate` does. */
export async function curate(cases: string, options: CurateOptions): Promise<CurationRun> {
  const { signal, onProgress, ...rest } = { ...options }
  const { out, ...changes } = checked('curate', optionsSchema, rest)
  return curateDataset(checked('curate', path, cases), out, changes, createJob({ signal, onProgress }))
}
