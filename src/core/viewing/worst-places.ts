import type { ErrorMap } from '../assessment/assessment.ts'
import { rasOfIndex } from '../geometry/grid.ts'
import { distance, type Vec3 } from '../geometry/vec3.ts'

const APART_MM = 20

/** Where the error is most surely large: the highest lower bounds, each well away from those before it. */
export function worstPlaces(map: ErrorMap, count: number): Vec3[] {
  const { lowerMm, errorMm } = map
  const candidates = Uint32Array.from(errorMm.keys())
    .filter((index) => !Number.isNaN(errorMm[index]))
    .sort((a, b) => lowerMm[b] - lowerMm[a] || errorMm[b] - errorMm[a])
  const places: Vec3[] = []
  for (const index of candidates) {
    const ras = rasOfIndex(map, index)
    if (places.every((place) => distance(place, ras) >= APART_MM) && places.push(ras) === count) break
  }
  return places
}
