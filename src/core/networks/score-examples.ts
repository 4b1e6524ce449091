import { drawDeformations } from '../curation/deformations.ts'
import { DEFAULT_CURATION } from '../curation/settings.ts'
import { chain, radians, rotation, translation } from '../geometry/affine.ts'
import { gridCentre, rasOfIndex, voxelCount, type Grid } from '../geometry/grid.ts'
import {
  affineTransform,
  chainTransforms,
  invertTransform,
  pointMapper,
  type Transform,
} from '../geometry/transform.ts'
import { distance, scale } from '../geometry/vec3.ts'
import type { Volume } from '../geometry/volume.ts'
import { silent, type Job } from '../job/job.ts'
import { withPair } from '../matching/estimate-by-matching.ts'
import { padGrid } from '../matching/images.ts'
import { seededRandom } from '../numeric/random.ts'
import { PATCH_VOXELS } from './patch-input.ts'
import { PATCH_SPACING_MM } from './patch-input.ts'
import type { SweepSettings } from './recipe.ts'
import { CELL_MM, scoreFeatures, type SweepCells } from './score-features.ts'
import type { ScoreExample } from './score-input.ts'
import { SCORE_RADIUS_MM } from './score-reader.ts'

export interface RegisteredPair {
  readonly id: string
  readonly mri: Volume
  readonly us: Volume
  readonly trueUsToMri: Transform
}

/** Gives the splines knots at least 20 mm apart, over a sweep and its search window. */
const MOST_CONTROL_POINTS = 8

/** Every other one is a pure shift, which leaves no distortion to read. The rest add a turn and a smooth bending. */
function misregistration(grid: Grid, id: string, index: number, settings: SweepSettings, seed: number): Transform {
  const random = seededRandom(seed, 'misregistration', id, index)
  const shift = scale(random.direction(), random.uniform(0, settings.maxShiftMm))
  if (index % 2 === 0) return affineTransform(translation(shift))
  const turn = rotation(
    scale(random.direction(), radians(random.uniform(0, settings.maxRotationDegrees))),
    gridCentre(grid),
  )
  const bending = {
    seed,
    deformations: 1,
    maxControlPoints: MOST_CONTROL_POINTS,
    maxDisplacementMm: settings.maxBendingMm,
  }
  const [spline] = drawDeformations(`${id}/${index}`, padGrid(grid, 2 * SCORE_RADIUS_MM), {
    ...DEFAULT_CURATION,
    ...bending,
  })
  return chainTransforms(
    spline.deformedToMri,
    affineTransform(chain(turn, translation(scale(shift, random.uniform())))),
  )
}

/** The paper's label: the mean length of the error over the patch around each cell, here from the cells that it overlaps. */
function patchErrors({ grid, cells }: SweepCells, wrong: Transform): Float32Array {
  const reach = (PATCH_VOXELS * PATCH_SPACING_MM) / (2 * CELL_MM)
  const taps = Math.round(reach)
  const undo = pointMapper(invertTransform(wrong))
  const padded = padGrid(grid, taps)
  const lengths = new Float32Array(voxelCount(padded)).map((_, node) =>
    distance(undo(rasOfIndex(padded, node)), rasOfIndex(padded, node)),
  )
  const weights = Array.from(
    { length: 2 * taps + 1 },
    (_, tap) => Math.min(1, reach + 0.5 - Math.abs(tap - taps)) / (2 * reach),
  )
  const [nx, ny] = padded.size
  return Float32Array.from(cells.nodes, (_, row) => {
    const [x, y, z] = cells.placeOf(row)
    const blend = (at: (tap: number) => number): number =>
      weights.reduce((sum, weight, tap) => sum + weight * at(tap), 0)
    return blend((k) => blend((j) => blend((i) => lengths[x + i + nx * (y + j + ny * (z + k))])))
  })
}

/** The pair's features under `count` random misregistrations. None when its sweep has no echoes. */
export function scoreExamples(
  pair: RegisteredPair,
  count: number,
  settings: SweepSettings,
  seed: number,
  job: Job,
): Promise<ScoreExample[]> {
  return withPair({ ...pair, usToMri: pair.trueUsToMri }, silent(job), async (registered, workspace) => {
    const examples: ScoreExample[] = []
    for (let index = 0; index < count; index++) {
      const wrong = misregistration(registered.sweep.grid, pair.id, index, settings, seed)
      const features = await scoreFeatures(
        { ...registered, usToMri: chainTransforms(wrong, pair.trueUsToMri) },
        workspace,
      )
      if (features.cells.nodes.length > 0) examples.push({ ...features, labelsMm: patchErrors(features, wrong) })
    }
    return examples
  })
}
