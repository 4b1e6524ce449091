import type { Estimate } from '../src/core/assessment/assessment.ts'
import { scaling } from '../src/core/geometry/affine.ts'

/** The same error, towards the patient's right, over a cube of 40 mm whose first corner is the origin. */
export function evenEstimate(errorMm: number): Estimate {
  const count = 20 ** 3
  const filled = (value: number) => new Float32Array(count).fill(value)
  const map = {
    size: [20, 20, 20] as const,
    voxelToRas: scaling([2, 2, 2]),
    evidence: new Uint8Array(count).fill(1),
    vectorMm: Float32Array.from({ length: 3 * count }, (_, n) => (n % 3 === 0 ? errorMm : 0)),
    errorMm: filled(errorMm),
    lowerMm: filled(errorMm - 0.5),
    upperMm: filled(errorMm + 0.5),
    uncertaintyMm: filled(0.3),
  }
  return { estimator: 'matching', device: 'CPU', map, patches: map, correctedUsToMri: null, doubts: [], warnings: [] }
}
