import { mean, quantile } from 'simple-statistics'
import type { Protocol } from './choices.ts'
import type { CaseRecord } from './dataset.ts'

export interface ErrorDistribution {
  readonly count: number
  readonly meanMm: number
  readonly minMm: number
  /** The 5th, 25th, 50th, 75th and 95th. */
  readonly percentilesMm: readonly number[]
  readonly maxMm: number
}

export function distributionOf(errorsMm: number[]): ErrorDistribution | null {
  if (errorsMm.length === 0) return null
  const [minMm, maxMm, ...percentilesMm] = quantile(errorsMm, [0, 1, 0.05, 0.25, 0.5, 0.75, 0.95])
  return { count: errorsMm.length, meanMm: mean(errorsMm), minMm, percentilesMm, maxMm }
}

export function patchErrorsMm(cases: readonly CaseRecord[], protocol?: Protocol): number[] {
  return cases.flatMap(({ samples, deformations }) =>
    samples
      .filter((sample) => !protocol || deformations[sample.deformation].protocol === protocol)
      .map(({ errorMm }) => errorMm),
  )
}

export const keptLandmarks = (record: CaseRecord): CaseRecord['landmarks'] =>
  record.landmarks.filter(({ excluded }) => excluded === null)

export interface CaseSummary extends Pick<CaseRecord, 'id' | 'patient' | 'contrast' | 'notes' | 'smallestJacobian'> {
  readonly samples: number
  /** Those not excluded. The three errors are over them: the real one's mean, the fit's largest, and the held-out mean. */
  readonly landmarks: number
  readonly acquiredMm: number | null
  readonly residualMm: number | null
  readonly leaveOneOutMm: number | null
  readonly suspectLandmarks: readonly number[]
}

export function summariseCase(record: CaseRecord): CaseSummary {
  const { id, patient, contrast, notes, smallestJacobian } = record
  const kept = keptLandmarks(record)
  const over = (field: 'acquiredMm' | 'residualMm' | 'leaveOneOutMm'): ErrorDistribution | null =>
    distributionOf(kept.flatMap((landmark) => landmark[field] ?? []))
  return {
    id,
    patient,
    contrast,
    samples: record.samples.length,
    landmarks: kept.length,
    acquiredMm: over('acquiredMm')?.meanMm ?? null,
    residualMm: over('residualMm')?.maxMm ?? null,
    leaveOneOutMm: over('leaveOneOutMm')?.meanMm ?? null,
    smallestJacobian,
    suspectLandmarks: kept.filter(({ suspect }) => suspect).map(({ number }) => number),
    notes,
  }
}

/** A table of cases, by heading. */
export const SUMMARY_COLUMNS: Record<string, (summary: CaseSummary) => string | null | undefined> = {
  Case: ({ id }) => id,
  MRI: ({ contrast }) => contrast,
  Landmarks: ({ landmarks }) => `${landmarks}`,
  'Acquired mm': ({ acquiredMm }) => acquiredMm?.toFixed(2),
  'Residual mm': ({ residualMm }) => residualMm?.toFixed(5),
  'Leave-one-out mm': ({ leaveOneOutMm }) => leaveOneOutMm?.toFixed(2),
  'Least Jacobian': ({ smallestJacobian }) => smallestJacobian?.toFixed(2),
  Suspect: ({ suspectLandmarks }) => suspectLandmarks.join(' ') || 'none',
}

export const TRUTH_CAVEAT =
  'The fit passes through its own landmarks, so the leave-one-out error, not the residual, says how good the truth is.'
