import { maxIndex } from 'd3-array'
import { sharedArray } from '../compute/compute.ts'
import { distance, length, perAxis, vectorAt, type Vec3 } from '../geometry/vec3.ts'
import type { Job } from '../job/job.ts'
import { footprintOf, type Footprint } from './bulge-footprint.ts'
import { costOf, LEAST_FILL, STEEPEST, type ScoredBulge } from './bulge.ts'
import { nearestTotalsTask } from './nearest-totals.task.ts'
import type { Scores } from './scores.ts'

const SEED_SIGMAS_MM = [7, 10.5]
const SEED_SPACING_MM = 8.5
const SEED_STEP_MM = 2.5

/** The best vector for each of a spread of places and widths, by the nearest scores alone, best first. */
export async function seedBulges(
  scores: Scores,
  shifts: Float64Array,
  { compute, signal }: Job,
): Promise<ScoredBulge[]> {
  const { radius, rowLength, cubeLength, values, variances } = scores
  const seeds: ScoredBulge[] = []
  for (const sigmaMm of SEED_SIGMAS_MM) {
    const vectors = vectorsUpTo(Math.min(radius, STEEPEST * sigmaMm))
    const count = vectors.length / 3
    const costs = Array.from({ length: count }, (_, n) => costOf({ vector: vectorAt(vectors, n), sigmaMm }, 1))
    const places = placesFor(scores, sigmaMm)
    const totals = sharedArray(Float64Array, places.length * count)
    const cubes = { radius, rowLength, cubeLength, values, variances }
    await compute.forEach(nearestTotalsTask, places.length, { cubes, shifts, places, vectors, totals }, signal)
    places.forEach(({ centre, spread, fill }, place) => {
      const own = totals.slice(place * count, (place + 1) * count)
      const merits = own.map((total, n) => (n === 0 ? -Infinity : (total - own[0]) / spread - costs[n]))
      const best = maxIndex(merits)
      const bulge = { centre, sigmaMm, vector: vectorAt(vectors, best) }
      seeds.push({ bulge, merit: merits[best] + costs[best] - costOf(bulge, fill) })
    })
  }
  return seeds.toSorted((a, b) => b.merit - a.merit)
}

function placesFor(scores: Scores, sigmaMm: number): (Footprint & { centre: Vec3 })[] {
  const places: ReturnType<typeof placesFor> = []
  for (const centre of scores.cells.centres) {
    if (places.some((place) => distance(place.centre, centre) < SEED_SPACING_MM)) continue
    const footprint = footprintOf(scores, centre, sigmaMm)
    if (footprint.fill >= LEAST_FILL) places.push({ ...footprint, centre })
  }
  return places
}

/** Zero, then a lattice of the vectors that are worth a bulge, interleaved. */
function vectorsUpTo(reachMm: number): Float64Array {
  const steps = Math.floor(reachMm / SEED_STEP_MM)
  const side = 2 * steps + 1
  const lattice = Array.from({ length: side ** 3 }, (_, n) =>
    perAxis((axis) => ((Math.floor(n / side ** axis) % side) - steps) * SEED_STEP_MM),
  )
  return Float64Array.from([
    0,
    0,
    0,
    ...lattice.filter((vector) => length(vector) > 1.5 * SEED_STEP_MM && length(vector) <= reachMm).flat(),
  ])
}
