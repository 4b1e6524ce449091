import { indexOfVoxel, nearestIndex, rasToVoxel } from '../geometry/grid.ts'
import { perAxis, type Vec3 } from '../geometry/vec3.ts'
import { Evidence, type ErrorMap, type PointEstimate } from './assessment.ts'
import { meanOver } from './map-mean.ts'

export function evidenceAt(map: ErrorMap, ras: Vec3): Evidence {
  const index = nearestIndex(map, ras)
  return index === null ? Evidence.outsideSweep : (map.evidence[index] as Evidence)
}

/** The map at a point of the ultrasound, interpolated among the surrounding voxels that have evidence. */
export function estimateAt(map: ErrorMap, ras: Vec3): PointEstimate {
  if (evidenceAt(map, ras) !== Evidence.supported)
    return { ras, errorMm: null, intervalMm: null, uncertaintyMm: null, uncertaintyPartsMm: null, vectorMm: null }
  const point = rasToVoxel(map, ras)
  const voxels: number[] = []
  const weights: number[] = []
  for (let corner = 0; corner < 8; corner++) {
    const voxel = perAxis((axis) => Math.floor(point[axis]) + ((corner >> axis) & 1))
    const index = indexOfVoxel(map, voxel)
    if (index === null || map.evidence[index] !== Evidence.supported) continue
    voxels.push(index)
    weights.push(voxel.reduce((weight, at, axis) => weight * (1 - Math.abs(point[axis] - at)), 1))
  }
  const { errorMm, lowerMm, upperMm, uncertaintyMm, vectorMm } = meanOver(map, voxels, weights)
  const model = map.modelErrorMm
  const uncertaintyPartsMm =
    model === undefined ? null : { model, images: Math.sqrt(Math.max(0, uncertaintyMm ** 2 - model ** 2)) }
  return { ras, errorMm, intervalMm: [lowerMm, upperMm], uncertaintyMm, uncertaintyPartsMm, vectorMm }
}
