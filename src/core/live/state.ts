import type { Estimate, Evidence, Judgement, PointEstimate, RegionError } from '../assessment/assessment.ts'
import type { Stage } from '../work/case-work.ts'
import type { Transform } from '../geometry/transform.ts'
import type { Vec3 } from '../geometry/vec3.ts'
import type { Volume } from '../geometry/volume.ts'
import type { Role, Roles } from './profile.ts'

// What a live session tells whoever shows it. Times are milliseconds since 1970.

/** Tracking that has been silent for this long has stopped. */
export const TRACKING_TIMEOUT_MS = 250

export interface LiveSettings {
  readonly toleranceMm: number
  /** Of the sweeps to come, unless they name their own. */
  readonly stage: Stage
  readonly againstFirst: boolean
}

export interface Shift extends Pick<Judgement, 'verdict'> {
  readonly error: Pick<RegionError, 'meanErrorMm' | 'boundsMm'> | null
}

export interface SweepEntry {
  readonly id: number
  readonly arrivedAt: number
  stage: Stage
  status: 'waiting' | 'assessing' | 'assessed' | 'superseded' | 'failed'
  problem?: string
  againstMri?: Shift
  againstFirst?: Shift
}

export interface LiveResult {
  readonly sweep: number
  /** When the sweep arrived, which is what ages. */
  readonly arrivedAt: number
  readonly judgement: Judgement
  readonly warnings: readonly string[]
  readonly hasCorrection: boolean
  /** Why it no longer holds, or null while it does. */
  readonly stale: string | null
}

export interface SessionState {
  readonly roles: Roles
  readonly settings: LiveSettings
  readonly mri: { readonly name: string; readonly detail: string; readonly synthetic: boolean } | null
  /** The name of a registration that came from a file, and not from a device. */
  readonly fixedRegistration: string | null
  /** What the chain from sweep to MRI still lacks. */
  readonly missing: readonly Role[]
  readonly targets: readonly { readonly label: string; readonly ras: Vec3 }[]
  /** The latest ones, oldest first. */
  readonly sweeps: readonly SweepEntry[]
  readonly result: LiveResult | null
  readonly folder: string
  readonly savingProblem: string | null
}

export interface Device {
  readonly name: string
  /** In words, such as "volume" or "2D frames". */
  readonly sends: string
  readonly role: Role | null
  readonly heardAt: number
}

export interface SourceState {
  /** Where input is expected, in words. */
  readonly listening: string | null
  readonly dialling: string | null
  readonly watching: string | null
  readonly peers: readonly string[]
  readonly folderProblem: string | null
  readonly devices: readonly Device[]
}

export type ToolReading =
  | { readonly tracked: false; readonly reason: string }
  | {
      readonly tracked: true
      /** In the sweeps' frame. */
      readonly tipRas: Vec3
      /** Both are null unless there is a result that still holds. */
      readonly estimate: PointEstimate | null
      readonly evidence: Evidence | null
    }

export type LiveEvent =
  | { readonly kind: 'session'; readonly state: SessionState }
  | { readonly kind: 'sources'; readonly state: SourceState }
  | { readonly kind: 'tool'; readonly reading: ToolReading }
  | { readonly kind: 'notice'; readonly text: string }
  | { readonly kind: 'mri'; readonly volume: Volume }
  /** `us` is left out when it is the same as last time. */
  | {
      readonly kind: 'images'
      readonly sweep: number
      readonly us?: Volume
      readonly usToMri: Transform
      readonly map: Estimate['map']
    }
  | { readonly kind: 'shift-map'; readonly sweep: number; readonly map: Estimate['map'] }
