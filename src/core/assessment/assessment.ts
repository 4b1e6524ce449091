import type { Grid } from '../geometry/grid.ts'
import type { Transform } from '../geometry/transform.ts'
import type { Vec3 } from '../geometry/vec3.ts'

export const DEFAULT_TOLERANCE_MM = 3
/** Around a mask: a resection ends in the tissue just outside the tumour. */
export const DEFAULT_MARGIN_MM = 5
export const RESEARCH_NOTICE = 'Shiftscope is research software and not a medical device.'

/** Why a voxel of the map has a number, or has none. */
export const Evidence = { outsideSweep: 0, supported: 1, noSignal: 2, noMri: 3, noMatch: 4 } as const
export type Evidence = (typeof Evidence)[keyof typeof Evidence]

export const EVIDENCE_WORDS: Record<Evidence, string> = {
  [Evidence.outsideSweep]: 'outside the sweep',
  [Evidence.supported]: 'supported by the images',
  [Evidence.noSignal]: 'shadow or no echo',
  [Evidence.noMri]: 'not covered by the MRI',
  [Evidence.noMatch]: 'no trustworthy match',
}

/** The error over the sweep, in the ultrasound's frame. Every number is NaN where `evidence` is not `supported`. */
export interface ErrorMap extends Grid {
  readonly evidence: Uint8Array
  /** Interleaved RAS vectors from the ultrasound's anatomy to the same anatomy in the MRI as registered now. */
  readonly vectorMm: Float32Array | null
  readonly errorMm: Float32Array
  /** With `upperMm`, the 90% interval of the true error. */
  readonly lowerMm: Float32Array
  readonly upperMm: Float32Array
  /** The standard deviation of `errorMm`. */
  readonly uncertaintyMm: Float32Array
  /** The part of every uncertainty that is the estimator's own. The rest, in squares, is the images'. */
  readonly modelErrorMm?: number
}

/** The map at one point. Without evidence, the numbers are null. */
export interface PointEstimate {
  readonly ras: Vec3
  readonly errorMm: number | null
  readonly intervalMm: readonly [number, number] | null
  readonly uncertaintyMm: number | null
  /** Their squares add up to the uncertainty's. Null too for an estimator that doesn't tell them apart. */
  readonly uncertaintyPartsMm: { readonly model: number; readonly images: number } | null
  readonly vectorMm: Vec3 | null
}

/** What an estimator finds in the images, before any tolerance or landmark is considered. */
export interface Estimate {
  readonly estimator: string
  /** The hardware that ran it, in words. */
  readonly device: string
  readonly map: ErrorMap
  /** One voxel for each patch of 33³ voxels at 0.5 mm, holding the patch's means. */
  readonly patches: ErrorMap
  /** The corrected `usToMri`, when there is a trustworthy match. */
  readonly correctedUsToMri: Transform | null
  /** How far the best placement of the sweep stands above chance, trustworthy or not. */
  readonly matchStrength?: number
  /** Findings that rule out `within`, whatever the map says. Each names its cause and what to do. */
  readonly doubts: readonly string[]
  readonly warnings: readonly string[]
}

/** The error over a set of voxels that have evidence. */
export interface RegionError {
  readonly centreRas: Vec3
  readonly volumeCm3: number
  readonly meanErrorMm: number
  readonly boundsMm: readonly [number, number]
}

export interface LandmarkComparison {
  readonly label: string
  readonly measuredMm: number
  readonly measuredVectorMm: Vec3
  readonly estimate: PointEstimate
}

export interface Judgement {
  readonly verdict: 'within' | 'exceeds' | 'indeterminate'
  /** Why it is indeterminate, else null. */
  readonly cause: 'borderline' | 'lacks-evidence' | 'contradicted' | null
  readonly toleranceMm: number
  /** The share of the region of interest that has evidence, from 0 to 1. */
  readonly coverage: number
  /** Over that share; null when it is empty. */
  readonly overall: RegionError | null
  /** Connected parts of 2 cm³ or more that are shown to be beyond the tolerance, worst first. */
  readonly partsBeyond: readonly RegionError[]
  readonly landmarks: readonly LandmarkComparison[]
  /** Plain sentences. The first gives the mean error, its bounds and the share covered. */
  readonly reasons: readonly string[]
  readonly nextStep: string
}

export interface Assessment {
  readonly estimate: Estimate
  readonly judgement: Judgement
}
