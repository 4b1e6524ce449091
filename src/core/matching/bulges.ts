import { add, distance, length, scale, type Vec3 } from '../geometry/vec3.ts'
import type { Job } from '../job/job.ts'
import { climbBulge, type Gain } from './bulge-climb.ts'
import { footprintOf } from './bulge-footprint.ts'
import { seedBulges } from './bulge-seeds.ts'
import { bulgingAt, type Bulge, type ScoredBulge } from './bulge.ts'
import type { Scores } from './scores.ts'

export interface FoundBulge extends Bulge {
  readonly probability: number
}

/** Lends the scores of some cells against an MRI that is described anew, with each cell's offset taken out of it. */
export type Rescorer = <Result>(
  offsets: Vec3[],
  cells: readonly number[],
  use: (scores: Scores) => Result,
) => Promise<Result>

const SEEDS_CLIMBED = 5
const CANDIDATES = 2
/** Seeds whose centres and tips end up this near each other have climbed the same peak. */
const SAME_MM = 5
/** Undoing a bulge seldom adds more merit than this. */
const MOST_TO_GAIN = 2.5
/** Real and chance bulges are equally common at this merit, and the odds change e-fold with each `MERIT_SCALE`. */
const EVEN_MERIT = 2.7
const MERIT_SCALE = 0.7
const LEAST_MERIT = 1
/** The cost that guards against chance also flattens a true bulge, so the winner is shaped again with this share of it. */
const SHAPING_CAUTION = 0.4
/** The cells follow anything lower by themselves. */
const LOWEST_MM = 2
const MOST_BULGES = 3
/** Room for a bulge to move and widen. */
const ROOM_MM = 2

/**
 * Finds local deformations that are too large and too steep for cells to follow one by one. Testing a whole bulge at
 * once pools the evidence of every cell that it moves. `rigid` is each cell's displacement without any.
 */
export async function findBulges(
  scores: Scores,
  rigid: readonly Vec3[],
  rescore: Rescorer,
  job: Job,
): Promise<FoundBulge[]> {
  const { centres } = scores.cells
  const bulges: FoundBulge[] = []
  while (bulges.length < MOST_BULGES) {
    const offsets = centres.map((centre) => bulgingAt(bulges, centre))
    const shifts = rigid.map((shift, cell) => add(shift, offsets[cell]))
    const still = shifts.map((shift, cell) => scores.at(cell, ...shift))
    const tested: ScoredBulge[] = []
    for (const { bulge } of await proposeBulges(scores, shifts, still, job))
      tested.push(await undoBulge(scores, offsets, still, bulge, rescore))
    const best = tested.toSorted((a, b) => b.merit - a.merit).at(0)
    if (!best || best.merit < LEAST_MERIT || length(best.bulge.vector) < LOWEST_MM) break
    const { bulge } =
      best.merit < EVEN_MERIT ? best : await undoBulge(scores, offsets, still, best.bulge, rescore, SHAPING_CAUTION)
    bulges.push({ ...bulge, probability: 1 / (1 + Math.exp((EVEN_MERIT - best.merit) / MERIT_SCALE)) })
    if (best.merit < EVEN_MERIT) break
  }
  return bulges
}

/** A score below chance is no worse than none, and a loud cell is no surer than a quiet one. */
function gainFrom(scores: Scores, shifts: readonly Vec3[], still: readonly number[], { variances } = scores): Gain {
  const scales = variances.map((variance) => 1 / Math.sqrt(variance))
  return (cell, x, y, z) => {
    const shift = shifts[cell]
    return (
      scales[cell] * (Math.max(0, scores.at(cell, shift[0] + x, shift[1] + y, shift[2] + z)) - Math.max(0, still[cell]))
    )
  }
}

/** The distinct bulges that could win, when each cell moves as a whole. */
async function proposeBulges(
  scores: Scores,
  shifts: readonly Vec3[],
  still: readonly number[],
  job: Job,
): Promise<ScoredBulge[]> {
  const climbed = (await seedBulges(scores, Float64Array.from(shifts.flat()), job))
    .slice(0, SEEDS_CLIMBED)
    .map(({ bulge }) => climbBulge(scores, gainFrom(scores, shifts, still), bulge, [2, 2, 1, 1]))
    .toSorted((a, b) => b.merit - a.merit)
  const same = (a: Bulge, b: Bulge): boolean => distance(a.centre, b.centre) + distance(a.vector, b.vector) < SAME_MM
  return climbed
    .filter(({ merit }) => merit + MOST_TO_GAIN > Math.max(EVEN_MERIT, climbed[0].merit))
    .filter(({ bulge }, n) => climbed.slice(0, n).every((better) => !same(better.bulge, bulge)))
    .slice(0, CANDIDATES)
}

/** A true bulge shears the cells on its flanks and turns their descriptors, so it gains from being undone. A chance one loses. */
function undoBulge(
  scores: Scores,
  offsets: readonly Vec3[],
  still: readonly number[],
  bulge: Bulge,
  rescore: Rescorer,
  caution?: number,
): Promise<ScoredBulge> {
  const own = scores.cells.centres.map((centre) => bulgingAt([bulge], centre))
  const { cells } = footprintOf(scores, bulge.centre, bulge.sigmaMm + ROOM_MM)
  return rescore(
    own.map((shift, cell) => add(shift, offsets[cell])),
    cells,
    (undone) => {
      const gain = gainFrom(
        undone,
        own.map((shift) => scale(shift, -1)),
        still,
        scores,
      )
      return climbBulge(
        scores,
        (cell, x, y, z) => (undone.variances[cell] > 0 ? gain(cell, x, y, z) : 0),
        bulge,
        [1, 1, 0.5],
        caution,
      )
    },
  )
}
