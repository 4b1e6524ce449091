import { mean } from 'simple-statistics'
import { Evidence, type ErrorMap, type Estimate, type Judgement } from '../../src/core/assessment/assessment.ts'
import { estimateAt } from '../../src/core/assessment/estimate-at.ts'
import { judge } from '../../src/core/assessment/judge.ts'
import { nearestIndex, rasOfIndex } from '../../src/core/geometry/grid.ts'
import { fitRigid } from '../../src/core/geometry/rigid-fit.ts'
import { affineTransform, pointMapper } from '../../src/core/geometry/transform.ts'
import { centroid, distance, length } from '../../src/core/geometry/vec3.ts'
import { measuredErrorVectors, type LandmarkPair } from '../../src/core/landmarks/landmarks.ts'
import type { Trial } from './trial.ts'

export const TOLERANCES_MM = [2, 3, 4, 5]
const SWEEP_SAMPLES = 400

export interface Answer {
  readonly treMm: number
  readonly lengthErrorMm: number
  readonly covered: boolean
  readonly widthMm: number
  readonly uncertaintyMm: number
}

export interface Outcome {
  readonly condition: string
  readonly patient: string
  readonly matched: boolean
  readonly strength: number | null
  /** At the landmarks, or over the sweep when the truth is exact. Null when the images don't belong together. */
  readonly trueMeanMm: number | null
  readonly asked: number
  readonly answers: readonly Answer[]
  readonly coverage: number
  /** The share of the sweep that truly lies on the MRI's data. */
  readonly trueOverlap: number
  readonly verdicts: readonly Judgement['verdict'][]
  readonly bump?: { readonly sizeMm: number; readonly missMm: number | null }
  /** The share of the cavity's core that is shown as having no evidence. */
  readonly cavityBlank?: number
}

export function scoreTrial(trial: Trial, estimate: Estimate): Outcome {
  const { condition, patient, usToMri, landmarks, trueUsToMri, bump, cavity } = trial
  const { map } = estimate
  const sweep = [...map.evidence.keys()].filter((index) => map.evidence[index] !== Evidence.outsideSweep)
  const samples = sweep
    .filter((_, n) => n % Math.ceil(sweep.length / SWEEP_SAMPLES) === 0)
    .map((index) => rasOfIndex(map, index))
  const truth =
    trueUsToMri ??
    (landmarks.length > 0
      ? affineTransform(
          fitRigid(
            landmarks.map(({ us }) => us),
            landmarks.map(({ mri }) => mri),
          ),
        )
      : null)
  const toMri = truth && pointMapper(truth)
  const dense = toMri ? samples.map((us): LandmarkPair => ({ label: '', us, mri: toMri(us) })) : []
  const pairs = trueUsToMri ? dense : landmarks
  const vectors = measuredErrorVectors(pairs, usToMri)

  const answers = pairs.flatMap(({ us }, n): Answer[] => {
    const { errorMm, intervalMm, uncertaintyMm, vectorMm } = estimateAt(map, us)
    if (errorMm === null || !intervalMm || uncertaintyMm === null) return []
    const trueMm = length(vectors[n])
    const [low, high] = intervalMm
    return [
      {
        treMm: vectorMm ? distance(vectorMm, vectors[n]) : NaN,
        lengthErrorMm: Math.abs(errorMm - trueMm),
        covered: trueMm >= low && trueMm <= high,
        widthMm: high - low,
        uncertaintyMm,
      },
    ]
  })
  const judgements = TOLERANCES_MM.map((toleranceMm) => judge(estimate, { toleranceMm, usToMri }))
  const core = cavity && sweep.filter((index) => distance(rasOfIndex(map, index), cavity.centre) < cavity.radiusMm - 2)
  return {
    condition,
    patient,
    matched: estimate.correctedUsToMri !== null,
    strength: estimate.matchStrength ?? null,
    trueMeanMm: pairs.length > 0 ? mean(vectors.map(length)) : null,
    asked: pairs.length,
    answers,
    coverage: judgements[0].coverage,
    trueOverlap:
      dense.filter(({ mri }) => trial.mri.voxels[nearestIndex(trial.mri, mri) ?? -1]).length / samples.length,
    verdicts: judgements.map(({ verdict }) => verdict),
    bump: bump && { sizeMm: bump.sizeMm, missMm: missOf(map, sweep, bump) },
    cavityBlank: core?.length
      ? mean(core.map((index) => Number(map.evidence[index] !== Evidence.supported)))
      : undefined,
  }
}

/** How far from the bump the map's hottest region lies, or null when the map nowhere reaches half the bump's size. */
function missOf(
  map: ErrorMap,
  sweep: readonly number[],
  { centre, sizeMm }: NonNullable<Trial['bump']>,
): number | null {
  const peakMm = sweep.reduce((most, index) => (map.errorMm[index] > most ? map.errorMm[index] : most), 0)
  if (peakMm < sizeMm / 2) return null
  return distance(
    centre,
    centroid(sweep.filter((index) => map.errorMm[index] >= 0.8 * peakMm).map((index) => rasOfIndex(map, index))),
  )
}
