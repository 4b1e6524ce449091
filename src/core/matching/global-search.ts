import { runKernel, type Workspace } from '../compute/workspace.ts'
import { applyToPoint, chain, radians, rotation, translation, type Affine } from '../geometry/affine.ts'
import { centroid, distance, scale, subtract, type Vec3 } from '../geometry/vec3.ts'
import { chanceSpread, type Scores } from './scores.ts'

/** A rigid motion of the sweep, in voxels of its grid, with its score in standard deviations of chance. */
export interface Candidate {
  readonly motion: Affine
  readonly strength: number
}

/** How far the sweep's centre may be off, and how far a cell may, once a rotation has carried it further. */
const TRANSLATION_MM = 28
export const SEARCH_RADIUS_MM = 34
const ROTATION_STEP = radians(7)
const ROTATION_STEPS = 3
/** Motions that differ by less than this, on average over the sweep, climb the same peak. */
const DISTINCT_MM = 6

/** Tries every rotation of up to 21° with every translation, and returns the distinct peaks, best first. */
export async function searchRigidMotions(scores: Scores, workspace: Workspace): Promise<Candidate[]> {
  const { heap } = workspace
  const { centres, step } = scores.cells
  const pivot = centroid(centres)
  const turns = rotationVectors().map((vector) => rotation(vector, pivot))
  const offsets = heap.copyOf(
    Int32Array,
    turns.flatMap((turn) =>
      centres.flatMap((centre) => subtract(applyToPoint(turn, centre), centre).map((mm) => Math.round(mm / step))),
    ),
  )
  const reach = TRANSLATION_MM / step
  const sums = heap.allocate(Float32Array, turns.length * (2 * reach + 1) ** 2)
  const best = heap.allocate(Float32Array, 4 * turns.length)
  const cubes = [scores.values, 4 * scores.cubeLength, centres.length, scores.radius, scores.rowLength]
  await runKernel(workspace, 'voteOnTranslations', turns.length, ...cubes, offsets, reach, sums, best)

  const spread = chanceSpread(scores)
  const peaks = turns.map((turn, n) => {
    const [score, x, y, z] = best.subarray(4 * n)
    return { motion: chain(turn, translation(scale([x, y, z], step))), strength: score / spread }
  })
  const distinct: Candidate[] = []
  for (const peak of peaks.filter(({ strength }) => strength > 0).toSorted((a, b) => b.strength - a.strength)) {
    if (distinct.every((kept) => meanSeparation(kept.motion, peak.motion, centres) > DISTINCT_MM)) distinct.push(peak)
    if (distinct.length === 4) break
  }
  return distinct
}

export function meanSeparation(a: Affine, b: Affine, points: readonly Vec3[]): number {
  return (
    points.reduce((sum, point) => sum + distance(applyToPoint(a, point), applyToPoint(b, point)), 0) / points.length
  )
}

function rotationVectors(): Vec3[] {
  const steps = Array.from({ length: 2 * ROTATION_STEPS + 1 }, (_, n) => n - ROTATION_STEPS)
  return steps
    .flatMap((x) => steps.flatMap((y) => steps.map((z): Vec3 => [x, y, z])))
    .filter((vector) => Math.hypot(...vector) <= ROTATION_STEPS)
    .map((vector) => scale(vector, ROTATION_STEP))
}
