import { z } from 'zod'
import { extentSchema, mapSettingsSchema, regionSchema, sourceSchema, type Source } from '../core/speckle/settings.ts'
import { createJob } from '../engine/compute/create-job.ts'
import { estimateFile, type FileEstimates } from '../engine/speckle/estimate-file.ts'
import { mapFile } from '../engine/speckle/map-file.ts'
import type { MapSummary } from '../engine/speckle/map-report.ts'
import { checked, path, type Control } from './control.ts'

const common = {
  frame: z.int().min(0).optional(),
  model: path.optional(),
  weightSamples: mapSettingsSchema.shape.weightSamples,
}
const estimateSchema = z.strictObject({
  ...common,
  ...regionSchema.partial().shape,
  patch: extentSchema.optional(),
  independent: z.boolean().optional(),
  csv: path.optional(),
})
const mapSchema = z.strictObject({
  ...common,
  ...mapSettingsSchema.shape,
  out: path,
  regions: z.array(regionSchema.extend({ name: z.string() })).optional(),
})

export type SpeckleEstimateOptions = Control & z.input<typeof estimateSchema>
export type SpeckleMapOptions = Control & z.input<typeof mapSchema>

/** Homodyned-K parameters of a region in each frame, or of each column of a CSV, as `shiftscope speckle estimate` gives. */
export async function estimateSpeckle(source: Source, options: SpeckleEstimateOptions = {}): Promise<FileEstimates> {
  const { signal, onProgress, ...settings } = options
  return estimateFile(
    checked('estimateSpeckle', sourceSchema.strict(), source),
    checked('estimateSpeckle', estimateSchema, settings),
    createJob({ signal, onProgress }),
  )
}

/** Writes maps of the parameters and a report into `out`, as `shiftscope speckle map` does. */
export async function mapSpeckle(source: Source, options: SpeckleMapOptions): Promise<MapSummary> {
  const { signal, onProgress, ...settings } = { ...options }
  return mapFile(
    checked('mapSpeckle', sourceSchema.strict(), source),
    checked('mapSpeckle', mapSchema, settings),
    createJob({ signal, onProgress }),
  )
}
