import { perAxis, type Vec3 } from '../geometry/vec3.ts'
import type { ErrorMap } from './assessment.ts'

export interface MapMean {
  readonly errorMm: number
  readonly lowerMm: number
  readonly upperMm: number
  readonly uncertaintyMm: number
  readonly vectorMm: Vec3 | null
}

/**
 * The mean of each layer over supported voxels. The bounds are averaged like the rest and never narrowed: neighbouring
 * voxels share the estimator's mistakes, so more of them are no more evidence.
 */
export function meanOver(map: ErrorMap, voxels: ArrayLike<number>, weights?: ArrayLike<number>): MapMean {
  let total = 0
  for (let n = 0; n < voxels.length; n++) total += weights ? weights[n] : 1
  const meanOf = (values: Float32Array, stride = 1, offset = 0): number => {
    let sum = 0
    for (let n = 0; n < voxels.length; n++) sum += (weights ? weights[n] : 1) * values[stride * voxels[n] + offset]
    return sum / total
  }
  const { vectorMm } = map
  return {
    errorMm: meanOf(map.errorMm),
    lowerMm: meanOf(map.lowerMm),
    upperMm: meanOf(map.upperMm),
    uncertaintyMm: meanOf(map.uncertaintyMm),
    vectorMm: vectorMm && perAxis((axis) => meanOf(vectorMm, 3, axis)),
  }
}
