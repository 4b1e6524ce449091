import type { Stage } from '../work/case-work.ts'

export const COLLECTIONS = ['RESECT', 'EASY-RESECT', 'BITE', 'ReMIND2Reg', 'synthetic', 'manifest'] as const

export interface FoundMri {
  /** Such as FLAIR, T1 or T2; null when a manifest doesn't say. */
  readonly contrast: string | null
  readonly path: string
}

export interface FoundSweep {
  readonly stage: Stage
  readonly path: string
  /** Pairs of MRI and ultrasound points. */
  readonly landmarks: string | null
  /** Transform files. With none, the headers are the only registration. */
  readonly registrations: readonly { readonly name: string; readonly path: string }[]
}

/** A case's files, by absolute path. None has been opened. */
export interface FoundCase {
  /** Unique among the cases found together. */
  readonly id: string
  readonly patient: string
  readonly collection: (typeof COLLECTIONS)[number]
  /** At least one, and the preferred one first. */
  readonly mris: readonly FoundMri[]
  /** At least one, in the order of the operation. */
  readonly sweeps: readonly FoundSweep[]
  readonly notes: readonly string[]
}

export interface SkippedCase {
  readonly id: string
  readonly reason: string
}

export interface FoundCases {
  readonly cases: readonly FoundCase[]
  readonly skipped: readonly SkippedCase[]
}

export function foundPaths({ mris, sweeps }: FoundCase): string[] {
  const images = [...mris, ...sweeps, ...sweeps.flatMap(({ registrations }) => registrations)]
  return [...images.map(({ path }) => path), ...sweeps.flatMap(({ landmarks }) => landmarks ?? [])]
}

export const UNNAMED_PATIENT = 'No patient is named, so this case counts as a patient of its own.'

/** Who the patient is matters only for splitting a data set. */
export const notesForReview = ({ notes }: FoundCase): string[] => notes.filter((note) => note !== UNNAMED_PATIENT)
