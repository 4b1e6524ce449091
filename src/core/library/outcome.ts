import { mean } from 'simple-statistics'
import { Evidence, type Assessment, type ErrorMap } from '../assessment/assessment.ts'
import { column, determinant } from '../geometry/affine.ts'
import { rasOfIndex } from '../geometry/grid.ts'
import { pointMapper, type Transform } from '../geometry/transform.ts'
import { add, cross, dot, subtract } from '../geometry/vec3.ts'
import type { Outcome } from './case-status.ts'

const meanOf = (values: number[]): number | null => (values.length > 0 ? mean(values) : null)

/** Only inside the sweep: a field ends abruptly at its own border, and what it does out there harms nobody. */
function smallestJacobianInSweep(map: ErrorMap, usToMri: Transform): number {
  if (usToMri.kind === 'affine') return determinant(usToMri.matrix)
  const mapped = pointMapper(usToMri)
  const [nx, ny] = map.size
  const inSweep = (index: number): boolean => (map.evidence[index] ?? Evidence.outsideSweep) !== Evidence.outsideSweep
  let smallest = Infinity
  for (let index = 0; index < map.evidence.length; index++) {
    if (![0, 1, nx, nx * ny].every((step) => inSweep(index + step))) continue
    const ras = rasOfIndex(map, index)
    const origin = mapped(ras)
    const [x, y, z] = [0, 1, 2].map((axis) => subtract(mapped(add(ras, column(map.voxelToRas, axis))), origin))
    smallest = Math.min(smallest, dot(x, cross(y, z)) / determinant(map.voxelToRas))
  }
  return Number.isFinite(smallest) ? smallest : 1
}

export function outcomeOf({ estimate, judgement }: Assessment, usToMri: Transform): Outcome {
  const { verdict, cause, toleranceMm, coverage, overall, landmarks } = judgement
  const measured = landmarks.map(({ measuredMm }) => measuredMm)
  return {
    verdict,
    cause,
    toleranceMm,
    coverage,
    estimatedMm: overall?.meanErrorMm ?? null,
    lowerMm: overall?.boundsMm[0] ?? null,
    upperMm: overall?.boundsMm[1] ?? null,
    landmarks: landmarks.length,
    measuredMm: meanOf(measured),
    measuredMaxMm: measured.length > 0 ? measured.reduce((most, error) => Math.max(most, error)) : null,
    estimatedAtLandmarksMm: meanOf(landmarks.flatMap((landmark) => landmark.estimate.errorMm ?? [])),
    smallestJacobian: smallestJacobianInSweep(estimate.map, usToMri),
    estimator: estimate.estimator,
    time: new Date().toISOString(),
  }
}
