import type { LandmarkComparison } from '../../assessment/assessment.ts'
import { add, distance, length } from '../../geometry/vec3.ts'

const FEWEST_PAIRS = 3
/** Below this, the directions that landmarks measure are mostly their own noise. */
const SMALLEST_MEAN_MM = 2

/** When both points of each pair lie in the sweep, swapped columns show only in this: they point against the estimate. */
export function slipsOfMeasuredErrors(landmarks: readonly LandmarkComparison[]): string[] {
  let [count, measuredMm, asGivenMm, swappedMm] = [0, 0, 0, 0]
  for (const { measuredVectorMm, estimate } of landmarks) {
    if (!estimate.vectorMm) continue
    count++
    measuredMm += length(measuredVectorMm)
    asGivenMm += distance(measuredVectorMm, estimate.vectorMm)
    swappedMm += length(add(measuredVectorMm, estimate.vectorMm))
  }
  return count >= FEWEST_PAIRS && measuredMm > SMALLEST_MEAN_MM * count && swappedMm < asGivenMm / 2
    ? [
        'The landmarks point the opposite way to the estimate, so their MRI and ultrasound columns are probably swapped: see --landmark-order.',
      ]
    : []
}
