import { create } from 'zustand'
import type { Picture } from '../../core/display/slice-pictures.ts'
import type { RegionEstimates } from '../../core/speckle/estimate-region.ts'
import type { SpeckleMap } from '../../core/speckle/map/map-frame.ts'
import type { MapSettings, Region, Source } from '../../core/speckle/settings.ts'
import type { RecordingInfo } from '../../core/speckle/signal/recording.ts'

export const REGION_NAMES = ['A', 'B'] as const
export type RegionName = (typeof REGION_NAMES)[number]

export interface DrawnRegion {
  readonly region: Region
  readonly found?: RegionEstimates & { readonly amplitudes: Float32Array }
  /** Over all the frames of a sequence. */
  readonly repeats?: RegionEstimates['repeats']
  readonly fault?: string
}

export interface OpenRecording {
  readonly source: Source
  readonly recording: RecordingInfo
}

interface SpeckleState {
  /** A file whose signal type is being asked for. */
  readonly pending: string | null
  readonly open: OpenRecording | null
  readonly frame: number
  readonly bMode: Picture | null
  readonly settings: MapSettings
  readonly map: SpeckleMap | null
  readonly mapFault: string | null
  /** An index into `LAYERS`. */
  readonly layer: number
  readonly regions: Partial<Record<RegionName, DrawnRegion>>
  /** The region that the mouse draws and the keys move. */
  readonly active: RegionName
  readonly ellipse: boolean
}

export const useSpeckle = create<SpeckleState>(() => ({
  pending: null,
  open: null,
  frame: 0,
  bMode: null,
  settings: {},
  map: null,
  mapFault: null,
  layer: 0,
  regions: {},
  active: 'A',
  ellipse: false,
}))
