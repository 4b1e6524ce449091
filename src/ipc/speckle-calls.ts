import { z } from 'zod'
import type { Picture } from '../core/display/slice-pictures.ts'
import type { RegionEstimates } from '../core/speckle/estimate-region.ts'
import type { SpeckleMap } from '../core/speckle/map/map-frame.ts'
import { mapSettingsSchema, regionSchema, sourceSchema, type Source } from '../core/speckle/settings.ts'
import type { RecordingInfo } from '../core/speckle/signal/recording.ts'
import { engineCall } from './engine-call.ts'

const inFrame = z.object({ source: sourceSchema, frame: z.int().min(0) })

export const speckleCalls = {
  writeSpecklePhantom: engineCall<Source>()({ request: z.undefined(), paths: () => [] }),
  openSpeckle: engineCall<RecordingInfo>()({ request: sourceSchema, paths: ({ path }) => [path] }),
  drawSpeckle: engineCall<Picture>()({ request: inFrame, paths: ({ source }) => [source.path] }),
  mapSpeckle: engineCall<SpeckleMap>()({
    request: inFrame.extend({ settings: mapSettingsSchema }),
    paths: ({ source }) => [source.path],
  }),
  /** One estimate for each frame, or for the one that is given. `amplitudes` are the first one's. */
  estimateSpeckle: engineCall<RegionEstimates & { amplitudes: Float32Array }>()({
    request: inFrame.partial({ frame: true }).extend({ region: regionSchema }),
    paths: ({ source }) => [source.path],
  }),
  exportSpeckle: engineCall<void>()({
    request: inFrame.extend({
      settings: mapSettingsSchema,
      regions: z.array(regionSchema.extend({ name: z.string() })),
      out: z.string(),
    }),
    paths: ({ source, out }) => [source.path, out],
  }),
}
