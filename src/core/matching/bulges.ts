import { add, distance, length, perAxis, scale, vectorAt, type Vec3 } from '../geometry/vec3.ts'
import { footprintOf, type Footprint } from './bulge-footprint.ts'
import { scoreIndex, type Scores } from './scores.ts'

/** A Gaussian bulge of displacement, in voxels of the sweep's grid. */
export interface Bulge {
  readonly centre: Vec3
  readonly sigmaMm: number
  readonly vector: Vec3
}

export interface FoundBulge extends Bulge {
  readonly probability: number
}

interface Scored {
  readonly bulge: Bulge
  /** The gain in score, in standard deviations of chance. */
  readonly merit: number
}

const SEED_SIGMAS_MM = [7, 10.5]
const SEED_SPACING_MM = 8.5
const SEED_STEP_MM = 2.5
const SEEDS_REFINED = 4
const [NARROWEST_MM, WIDEST_MM] = [5.5, 15]
/** A Gaussian's steepest slope is 0.61 times its height over its sigma, so this keeps the tissue from folding. */
const STEEPEST = 1.35
/** A bulge this high must gain one more standard deviation than a slight one. */
const COSTLY_MM = 8
/** At the sweep's rim no matched tissue anchors a bulge, and chance finds them readily. */
const LEAST_FILL = 0.8
/** Real and chance bulges are equally common at this merit, and the odds change e-fold with each `MERIT_SCALE`. */
const EVEN_MERIT = 5.3
const MERIT_SCALE = 0.55
const LEAST_MERIT = 3.5
const MOST_BULGES = 3

/** The sum of the bulges' displacements at a point. */
export function bulgingAt(bulges: readonly Bulge[], point: Vec3): Vec3 {
  return bulges.reduce<Vec3>(
    (sum, { centre, sigmaMm, vector }) =>
      add(sum, scale(vector, Math.exp(-((distance(point, centre) / sigmaMm) ** 2) / 2))),
    [0, 0, 0],
  )
}

/**
 * Finds local deformations that are too large and too steep for cells to follow one by one. Testing a whole bulge at
 * once pools the evidence of every cell that it moves. `shifts` is each cell's displacement so far.
 */
export function findBulges(scores: Scores, shifts: readonly Vec3[]): FoundBulge[] {
  const bulges: FoundBulge[] = []
  while (bulges.length < MOST_BULGES) {
    const current = Float64Array.from(
      shifts.flatMap((shift, cell) => add(shift, bulgingAt(bulges, scores.cells.centres[cell]))),
    )
    const best = seedBulges(scores, current)
      .slice(0, SEEDS_REFINED)
      .map(({ bulge }) => refineBulge(scores, current, bulge))
      .toSorted((a, b) => b.merit - a.merit)
      .at(0)
    if (!best || best.merit < LEAST_MERIT) break
    bulges.push({ ...best.bulge, probability: 1 / (1 + Math.exp((EVEN_MERIT - best.merit) / MERIT_SCALE)) })
    if (best.merit < EVEN_MERIT) break
  }
  return bulges
}

const costOf = (vector: Vec3): number => (length(vector) / COSTLY_MM) ** 2

/** The best vector for each of a spread of places and widths, by the nearest scores alone, best first. */
function seedBulges(scores: Scores, shifts: Float64Array): Scored[] {
  const { centres } = scores.cells
  return SEED_SIGMAS_MM.flatMap((sigmaMm) => {
    const vectors = vectorsUpTo(Math.min(scores.radius, STEEPEST * sigmaMm))
    const costs = Array.from({ length: vectors.length / 3 }, (_, n) => costOf(vectorAt(vectors, n)))
    const seeds: Scored[] = []
    for (const centre of centres) {
      if (seeds.some(({ bulge }) => distance(bulge.centre, centre) < SEED_SPACING_MM)) continue
      const footprint = footprintOf(scores, centre, sigmaMm)
      if (footprint.fill < LEAST_FILL) continue
      const totals = nearestTotals(scores, shifts, footprint, vectors)
      const merits = totals.map((total, n) => (n === 0 ? -Infinity : (total - totals[0]) / footprint.spread - costs[n]))
      const merit = Math.max(...merits)
      seeds.push({ bulge: { centre, sigmaMm, vector: vectorAt(vectors, merits.indexOf(merit)) }, merit })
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
    for (let v = 0; v < totals.length; v++) {
      const x = Math.floor(0.5 + shifts[3 * cell] + weight * vectors[3 * v]) | 0
      const y = Math.floor(0.5 + shifts[3 * cell + 1] + weight * vectors[3 * v + 1]) | 0
      const z = Math.floor(0.5 + shifts[3 * cell + 2] + weight * vectors[3 * v + 2]) | 0
      if (x * x + y * y + z * z <= radius * radius) totals[v] += values[cell * cubeLength + scoreIndex(scores, x, y, z)]
    }
  }
  return totals
}

/** Climbs by a pattern search over the bulge's seven numbers. */
function refineBulge(scores: Scores, shifts: Float64Array, seed: Bulge): Scored {
  const still = scores.cells.centres.map((_, cell) => scores.at(cell, ...vectorAt(shifts, cell)))
  const evaluate = (bulge: Bulge): Scored & { gain: number } => {
    const { centre, sigmaMm, vector } = bulge
    const { cells, weights, spread, fill } = footprintOf(scores, centre, sigmaMm)
    const allowed =
      sigmaMm >= NARROWEST_MM && sigmaMm <= WIDEST_MM && length(vector) <= STEEPEST * sigmaMm && fill >= LEAST_FILL
    let gain = allowed ? -spread * costOf(vector) : -Infinity
    for (let n = 0; allowed && n < cells.length; n++) {
      const at = 3 * cells[n]
      gain +=
        scores.at(
          cells[n],
          shifts[at] + weights[n] * vector[0],
          shifts[at + 1] + weights[n] * vector[1],
          shifts[at + 2] + weights[n] * vector[2],
        ) - still[cells[n]]
    }
    return { bulge, gain, merit: gain / spread }
  }
  let best = evaluate(seed)
  for (const stepMm of [2, 2, 1, 1, 0.5]) {
    for (let move = 0; move < 14; move++) {
      const nudge = (parameter: number): number => (parameter === move >> 1 ? stepMm * (move & 1 ? -1 : 1) : 0)
      const { centre, vector, sigmaMm } = best.bulge
      const tried = evaluate({
        centre: perAxis((axis) => centre[axis] + 1.5 * nudge(axis)),
        vector: perAxis((axis) => vector[axis] + nudge(3 + axis) / 2),
        sigmaMm: sigmaMm + nudge(6) / 2,
      })
      if (tried.gain > best.gain) best = tried
    }
  }
  return best
}
