import { mean } from 'simple-statistics'
import { lowerLength, upperLength } from './length-interval.ts'

/** A landmark's measured error beside the estimate there. */
export interface Observation {
  readonly patient: string
  readonly measuredMm: number
  readonly estimatedMm: number
  /** The images' part of the uncertainty. */
  readonly imagesMm: number
}

export interface HeldOutPatient {
  readonly patient: string
  readonly landmarks: number
  /** Fitted to the other patients. */
  readonly modelErrorMm: number
  readonly coverage: number
  readonly meanWidthMm: number
}

const TARGET_COVERAGE = 0.9
/** Landmarks are good to 1.3 mm, or this along each axis, so they cannot show that the estimator is any better. */
export const LEAST_MODEL_ERROR_MM = 0.75
export const LARGEST_MODEL_ERROR_MM = 20

function intervalOf({ estimatedMm, imagesMm }: Observation, modelErrorMm: number): [number, number] {
  const sigmaMm = Math.hypot(imagesMm, modelErrorMm)
  return [lowerLength(estimatedMm, sigmaMm), upperLength(estimatedMm, sigmaMm)]
}

function coverageOf(observations: readonly Observation[], modelErrorMm: number): number {
  return mean(
    observations.map((observation) => {
      const [low, high] = intervalOf(observation, modelErrorMm)
      return Number(observation.measuredMm >= low && observation.measuredMm <= high)
    }),
  )
}

function byPatient(observations: readonly Observation[]): Observation[][] {
  return [...new Set(observations.map(({ patient }) => patient))].map((name) =>
    observations.filter(({ patient }) => patient === name),
  )
}

/** The least model error, to 0.01 mm, whose intervals hold 90% of the landmarks. Each patient counts the same. */
export function fitModelError(observations: readonly Observation[]): number {
  const patients = byPatient(observations)
  let hundredths = 100 * LEAST_MODEL_ERROR_MM
  const falls = (): boolean => mean(patients.map((own) => coverageOf(own, hundredths / 100))) < TARGET_COVERAGE - 1e-9
  while (hundredths < 100 * LARGEST_MODEL_ERROR_MM && falls()) hundredths++
  return hundredths / 100
}

/** How the fit does on each patient when it is made without them. It needs two patients or more. */
export function leaveOnePatientOut(observations: readonly Observation[]): HeldOutPatient[] {
  return byPatient(observations).map((own) => {
    const [{ patient }] = own
    const modelErrorMm = fitModelError(observations.filter((other) => other.patient !== patient))
    const widths = own.map((observation) => intervalOf(observation, modelErrorMm)).map(([low, high]) => high - low)
    return {
      patient,
      landmarks: own.length,
      modelErrorMm,
      coverage: coverageOf(own, modelErrorMm),
      meanWidthMm: mean(widths),
    }
  })
}
