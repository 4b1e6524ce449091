import { z } from 'zod'
import type { ErrorMap } from '../core/assessment/assessment.ts'
import { exclusionSchema, type Dataset } from '../core/curation/dataset.ts'
import { curationSettingsSchema } from '../core/curation/settings.ts'
import type { Transform } from '../core/geometry/transform.ts'
import type { Volume } from '../core/geometry/volume.ts'
import { engineCall } from './engine-call.ts'

export type CaseVolumes = Readonly<Record<'mri' | 'us' | 'usAcquired', Volume>>

export interface DeformationPreview {
  readonly deformedToMri: Transform
  readonly map: ErrorMap
}

const inDataset = z.object({ folder: z.string() })
const inCase = inDataset.extend({ id: z.string() })
const index = z.number().int().nonnegative()
const paths = ({ folder }: { folder: string }): string[] => [folder]

export const datasetCalls = {
  curateDataset: engineCall<void>()({
    request: inDataset.extend({ source: z.string(), settings: curationSettingsSchema, replace: z.boolean() }),
    paths: ({ folder, source }) => [folder, source],
  }),
  /** Runs the folder's own recipe again, with any changes to its exclusions. */
  resumeDataset: engineCall<void>()({
    request: inDataset.extend({
      exclude: z.array(exclusionSchema).optional(),
      include: z.array(exclusionSchema.omit({ reason: true })).optional(),
    }),
    paths,
  }),
  /** Null while the data set is unfinished. */
  openDataset: engineCall<Dataset | null>()({ request: inDataset, paths }),
  datasetVolumes: engineCall<CaseVolumes>()({ request: inCase, paths }),
  datasetDeformation: engineCall<DeformationPreview>()({ request: inCase.extend({ index }), paths }),
  /** The stored patches themselves, placed where they were cut. */
  datasetPatches: engineCall<{ mri: Volume; us: Volume }>()({ request: inCase.extend({ index }), paths }),
}
