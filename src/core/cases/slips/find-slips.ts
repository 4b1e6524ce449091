import type { LoadedCase } from '../loaded-case.ts'
import { slipsOfImage, slipsOfPair } from './image-slips.ts'
import { slipsOfLandmarks } from './landmark-slips.ts'
import { slipsOfPlacement } from './placement-slips.ts'
import { surveyOf } from './survey.ts'

/** Looks for the mistakes that users make in putting a case together. Certainty throws; suspicion is returned as warnings. */
export function findSlips(loaded: Omit<LoadedCase, 'warnings'>): string[] {
  const [mri, us] = [surveyOf(loaded.mri), surveyOf(loaded.us)]
  return [
    ...slipsOfImage(loaded.files.mri, mri),
    ...slipsOfImage(loaded.files.us, us),
    ...slipsOfPair(loaded.files, mri, us),
    ...slipsOfPlacement(loaded, mri, us),
    ...slipsOfLandmarks(loaded.landmarks, mri, us),
  ]
}
