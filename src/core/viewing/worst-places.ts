import type { ErrorMap } from '../assessment/assessment.ts'
import { rasOfIndex, spacingMm, voxelOfIndex, type Grid } from '../geometry/grid.ts'
import type { Vec3 } from '../geometry/vec3.ts'

const APART_MM = 20

/** Of the highest lower bound, with ties going to the larger error; -1 when no voxel is left. */
function worstIndex(lowerMm: Float32Array, errorMm: Float32Array): number {
  let [worst, highest] = [-1, -1]
  for (let index = 0; index < lowerMm.length; index++) {
    if (!(lowerMm[index] > highest || (lowerMm[index] === highest && errorMm[index] > errorMm[worst]))) continue
    worst = index
    highest = lowerMm[index]
  }
  return worst
}

/** A map's axes are perpendicular, so a ball is one run of voxels in each row. */
function blankAround(values: Float32Array, grid: Grid, index: number): void {
  const [[nx, ny, nz], [i, j, k], [dx, dy, dz]] = [grid.size, voxelOfIndex(grid, index), spacingMm(grid)]
  for (let row = 0; row < ny * nz; row++) {
    const leftMm2 = APART_MM ** 2 - (((row % ny) - j) * dy) ** 2 - ((Math.floor(row / ny) - k) * dz) ** 2
    if (leftMm2 < 0) continue
    const reach = Math.floor(Math.sqrt(leftMm2) / dx)
    values.fill(NaN, row * nx + Math.max(0, i - reach), row * nx + Math.min(nx, i + reach + 1))
  }
}

/** Where the error is most surely large: the highest lower bounds, each well away from those before it. */
export function worstPlaces(map: ErrorMap, count: number): Vec3[] {
  const remaining = map.lowerMm.slice()
  const places: Vec3[] = []
  while (places.length < count) {
    const worst = worstIndex(remaining, map.errorMm)
    if (worst < 0) break
    places.push(rasOfIndex(map, worst))
    blankAround(remaining, map, worst)
  }
  return places
}
