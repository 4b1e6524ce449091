import type { Workspace } from '../compute/workspace.ts'
import type { Grid } from '../geometry/grid.ts'
import { perAxis, vectorAt, type Vec3 } from '../geometry/vec3.ts'
import { groupIntoCells } from '../matching/cells.ts'
import type { Pair } from '../matching/pair.ts'
import { scoreDisplacements, type Scores } from '../matching/scores.ts'
import { FEATURES_PER_SCALE, SCORE_RADIUS_MM, scoreReader, type ScoreReader } from './score-reader.ts'
import { SparseLattice } from './sparse-lattice.ts'

export const CELL_MM = 4
/** Cells of 4, 8, 16 and 32 mm, each pooled with its 26 neighbours. */
const SCALES = 4
export const SCORE_FEATURES = SCALES * FEATURES_PER_SCALE
/** A row holds a cell's features, and then its displacement. */
const ROW = SCORE_FEATURES + 3

/** The cells of a sweep that have echoes. */
export interface SweepCells {
  readonly grid: Grid
  readonly cells: SparseLattice
}

export interface ScoreFeatures extends SweepCells {
  readonly features: Float32Array
}

interface Level extends Pick<Scores, 'values' | 'variances'> {
  readonly cells: SparseLattice
}

/** Sums the cubes of each 2³ cells. */
function coarsen({ cells, values, variances }: Level, cubeLength: number, { heap, compute }: Workspace): Level {
  const size = perAxis((axis) => Math.ceil(cells.size[axis] / 2))
  const parents = cells.nodes.map((_, row) => perAxis((axis) => cells.placeOf(row)[axis] >> 1))
  const coarse = new SparseLattice(size, [...new Set(parents.map(([x, y, z]) => x + size[0] * (y + size[1] * z)))])
  const sums = heap.allocate(Float32Array, cubeLength * coarse.nodes.length)
  const summedVariances = new Float32Array(coarse.nodes.length)
  parents.forEach((parent, row) => {
    const to = coarse.rowAt(...parent)
    compute.kernels.addScaled(
      sums.byteOffset + 4 * cubeLength * to,
      values.byteOffset + 4 * cubeLength * row,
      1,
      cubeLength,
    )
    summedVariances[to] += variances[row]
  })
  return { cells: coarse, values: sums, variances: summedVariances }
}

/** Fills `cube` with the weighted sum of the cubes around a place, and returns that sum's standard deviation by chance. */
function pool(
  { cells, values, variances }: Level,
  [x, y, z]: Vec3,
  cube: Float32Array,
  { compute }: Workspace,
): number {
  let variance = 0
  cube.fill(0)
  for (let n = 0; n < 27; n++) {
    const [dx, dy, dz] = [(n % 3) - 1, (Math.floor(n / 3) % 3) - 1, Math.floor(n / 9) - 1]
    const row = cells.rowAt(x + dx, y + dy, z + dz)
    if (row < 0) continue
    const weight = Math.exp(-(dx * dx + dy * dy + dz * dz) / 2)
    compute.kernels.addScaled(cube.byteOffset, values.byteOffset + cube.byteLength * row, weight, cube.length)
    variance += weight * weight * variances[row]
  }
  return Math.sqrt(variance)
}

/** Each cell inherits the features of the coarser scales around it, and adds its own. */
function describeLevel(
  level: Level,
  scale: number,
  read: ScoreReader,
  cube: Float32Array,
  workspace: Workspace,
): Float32Array {
  const coarser = scale + 1 < SCALES ? coarsen(level, cube.length, workspace) : null
  const inherited = coarser && describeLevel(coarser, scale + 1, read, cube, workspace)
  const rows = new Float32Array(ROW * level.cells.nodes.length)
  for (let n = 0; n < level.cells.nodes.length; n++) {
    const [row, place] = [rows.subarray(ROW * n, ROW * (n + 1)), level.cells.placeOf(n)]
    const guided = coarser?.cells.interpolate(
      inherited!,
      perAxis((axis) => (place[axis] - 0.5) / 2),
      row,
    )
    const guide = guided ? vectorAt(row.subarray(SCORE_FEATURES), 0) : null
    const spread = pool(level, place, cube, workspace)
    row.set(read(cube, spread > 0 ? 1 / spread : 0, guide, row.subarray(scale * FEATURES_PER_SCALE)), SCORE_FEATURES)
  }
  return rows
}

/** What the shipped network sees of a pair: its matching scores around the registration as it is. */
export function scoreFeatures({ sweep, mri, usToMri }: Pair, workspace: Workspace): Promise<ScoreFeatures> {
  return workspace.heap.scoped(async () => {
    const grouped = groupIntoCells(sweep, CELL_MM, 2, workspace)
    const scores = await scoreDisplacements(sweep, grouped, mri, usToMri, SCORE_RADIUS_MM, workspace)
    const cells = new SparseLattice(grouped.lattice.size, grouped.nodes)
    const cube = workspace.heap.allocate(Float32Array, scores.cubeLength)
    const rows = describeLevel({ ...scores, cells }, 0, scoreReader(scores), cube, workspace)
    return { grid: grouped.lattice, cells, features: rows.filter((_, at) => at % ROW < SCORE_FEATURES) }
  })
}
