import { applyToPoint } from '../geometry/affine.ts'
import { voxelOfIndex, voxelVolumeMm3 } from '../geometry/grid.ts'
import { centroid, distance, type Vec3 } from '../geometry/vec3.ts'
import type { ErrorMap, RegionError } from './assessment.ts'
import { meanOver } from './map-mean.ts'

const PART_CM3 = 2
const CENTRE_SAMPLES = 2000

/** The error over supported voxels, of which there is at least one. */
export function regionError(map: ErrorMap, voxels: readonly number[]): RegionError {
  const { errorMm, lowerMm, upperMm } = meanOver(map, voxels)
  const every = Math.ceil(voxels.length / CENTRE_SAMPLES)
  const sample = voxels.filter((_, n) => n % every === 0).map((index) => voxelOfIndex(map, index))
  const middle = centroid(sample)
  // A curved part's centroid can lie outside it.
  const centre = sample.reduce((best, voxel): Vec3 => (distance(voxel, middle) < distance(best, middle) ? voxel : best))
  return {
    centreRas: applyToPoint(map.voxelToRas, centre),
    volumeCm3: (voxels.length * voxelVolumeMm3(map)) / 1000,
    meanErrorMm: errorMm,
    boundsMm: [lowerMm, upperMm],
  }
}

/** The connected parts of 2 cm³ or more among the voxels, worst first. */
export function connectedParts(map: ErrorMap, voxels: readonly number[]): RegionError[] {
  const unvisited = new Uint8Array(map.evidence.length)
  for (const index of voxels) unvisited[index] = 1
  const strides = [1, map.size[0], map.size[0] * map.size[1]]
  const parts: RegionError[] = []
  for (const seed of voxels) {
    if (!unvisited[seed]) continue
    const part: number[] = []
    const visit = (index: number): void => {
      if (unvisited[index]) part.push(index)
      unvisited[index] = 0
    }
    visit(seed)
    for (let n = 0; n < part.length; n++) {
      for (let axis = 0; axis < 3; axis++) {
        const at = Math.floor(part[n] / strides[axis]) % map.size[axis]
        if (at > 0) visit(part[n] - strides[axis])
        if (at < map.size[axis] - 1) visit(part[n] + strides[axis])
      }
    }
    if (part.length * voxelVolumeMm3(map) >= 1000 * PART_CM3) parts.push(regionError(map, part))
  }
  return parts.toSorted((a, b) => b.meanErrorMm - a.meanErrorMm)
}
