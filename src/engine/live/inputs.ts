import type { Assessment } from '../../core/assessment/assessment.ts'
import type { RegionOfInterest } from '../../core/assessment/region.ts'
import type { Transform } from '../../core/geometry/transform.ts'
import type { Volume } from '../../core/geometry/volume.ts'
import type { SweepEntry } from '../../core/live/state.ts'

export interface NamedImage {
  /** Of its device or its file. */
  readonly name: string
  readonly volume: Volume
  readonly warnings?: readonly string[]
  readonly synthetic?: boolean
}

export interface LiveRegistration {
  /** Null when the headers decide. */
  readonly name: string | null
  readonly usToMri: Transform
  readonly warnings: readonly string[]
}

export interface LiveSweep {
  readonly entry: SweepEntry
  readonly image: NamedImage
  /** False while it is in the tracker's frame, for want of the reference. */
  readonly isPlaced: boolean
}

/** All that a verdict depends on. Each part is replaced when it changes, so parts are compared by identity. */
export interface Question {
  readonly mri: NamedImage
  readonly sweep: LiveSweep
  readonly registration: LiveRegistration
  readonly region: RegionOfInterest
  readonly toleranceMm: number
}

export interface Answer {
  readonly question: Question
  readonly assessment: Assessment
  readonly warnings: readonly string[]
}

export const sameImages = (a: Question, b: Question): boolean =>
  a.mri === b.mri && a.sweep === b.sweep && a.registration === b.registration

export const sameQuestion = (a: Question, b: Question): boolean =>
  sameImages(a, b) && a.region === b.region && a.toleranceMm === b.toleranceMm

/** With its geometry rounded as NIfTI stores it, so that the saved file gives the very same result. */
export function asStored(image: NamedImage): NamedImage {
  return { ...image, volume: { ...image.volume, voxelToRas: image.volume.voxelToRas.map(Math.fround) } }
}
