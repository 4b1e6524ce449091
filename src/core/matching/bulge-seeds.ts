import { maxIndex } from 'd3-array'
import { distance, length, perAxis, vectorAt } from '../geometry/vec3.ts'
import { footprintOf, type Footprint } from './bulge-footprint.ts'
import { costOf, LEAST_FILL, STEEPEST, type ScoredBulge } from './bulge.ts'
import { scoreIndex, type Scores } from './scores.ts'

const SEED_SIGMAS_MM = [7, 10.5]
const SEED_SPACING_MM = 8.5
const SEED_STEP_MM = 2.5

/** The best vector for each of a spread of places and widths, by the nearest scores alone, best first. */
export function seedBulges(scores: Scores, shifts: Float64Array): ScoredBulge[] {
  const { centres } = scores.cells
  return SEED_SIGMAS_MM.flatMap((sigmaMm) => {
    const vectors = vectorsUpTo(Math.min(scores.radius, STEEPEST * sigmaMm))
    const costs = Array.from({ length: vectors.length / 3 }, (_, n) =>
      costOf({ vector: vectorAt(vectors, n), sigmaMm }, 1),
    )
    const seeds: ScoredBulge[] = []
    for (const centre of centres) {
      if (seeds.some(({ bulge }) => distance(bulge.centre, centre) < SEED_SPACING_MM)) continue
      const footprint = footprintOf(scores, centre, sigmaMm)
      if (footprint.fill < LEAST_FILL) continue
      const totals = nearestTotals(scores, shifts, footprint, vectors)
      const merits = totals.map((total, n) => (n === 0 ? -Infinity : (total - totals[0]) / footprint.spread - costs[n]))
      const best = maxIndex(merits)
      const bulge = { centre, sigmaMm, vector: vectorAt(vectors, best) }
      seeds.push({ bulge, merit: merits[best] + costs[best] - costOf(bulge, footprint.fill) })
    }
    return seeds
  }).toSorted((a, b) => b.merit - a.merit)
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

function nearestTotals(
  scores: Scores,
  shifts: Float64Array,
  { cells, weights }: Footprint,
  vectors: Float64Array,
): Float64Array {
  const { radius, values, cubeLength } = scores
  const totals = new Float64Array(vectors.length / 3)
  for (let n = 0; n < cells.length; n++) {
    const cell = cells[n]
    const weight = weights[n]
    const gain = 1 / Math.sqrt(scores.variances[cell])
    for (let v = 0; v < totals.length; v++) {
      const x = Math.floor(0.5 + shifts[3 * cell] + weight * vectors[3 * v]) | 0
      const y = Math.floor(0.5 + shifts[3 * cell + 1] + weight * vectors[3 * v + 1]) | 0
      const z = Math.floor(0.5 + shifts[3 * cell + 2] + weight * vectors[3 * v + 2]) | 0
      if (x * x + y * y + z * z <= radius * radius)
        totals[v] += gain * Math.max(0, values[cell * cubeLength + scoreIndex(scores, x, y, z)])
    }
  }
  return totals
}
