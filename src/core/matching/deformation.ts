import { sum } from 'simple-statistics'
import type { Workspace } from '../compute/workspace.ts'
import type { Affine } from '../geometry/affine.ts'
import { add, dot, length, scale, type Vec3 } from '../geometry/vec3.ts'
import { bulgingAt } from './bulge.ts'
import { findBulges, type Rescorer } from './bulges.ts'
import { fitCells, type LocalFit } from './local-fit.ts'
import { fitRigidMotion, rigidShifts } from './rigid-posterior.ts'
import type { Part, Scores } from './scores.ts'

export interface Deformation extends LocalFit {
  /** The squared length by which the offset is in doubt, because a bulge may or may not be real. */
  readonly bulgeVariance: number
}

/** A bulge expected to be lower than this isn't worth describing the MRI again; the cells follow that much. */
const WORTH_RESCORING_MM = 1.5
const [TESTING_RADIUS_MM, FITTING_RADIUS_MM] = [4, 6]

/**
 * The deformation beyond the rigid `motion`. Each bulge counts by its probability.
 * `rescore` gives the scores after each cell has been moved by an offset and then by `motion`.
 */
export async function fitDeformation(
  scores: Scores,
  motion: Affine,
  rescore: (offsets: Vec3[], radiusMm: number, part?: Part) => Promise<Scores>,
  workspace: Workspace,
): Promise<Deformation[]> {
  const { cells } = scores
  const lendScores: Rescorer = (offsets, some, use) =>
    workspace.heap.scoped(async () =>
      use(await rescore(offsets, TESTING_RADIUS_MM, { cells: some, floors: scores.floors })),
    )
  const found = await findBulges(scores, rigidShifts(cells, motion), lendScores, workspace)
  const expected = found
    .map((bulge) => ({ ...bulge, vector: scale(bulge.vector, bulge.probability) }))
    .filter(({ vector }) => length(vector) >= WORTH_RESCORING_MM)

  let fits: LocalFit[]
  if (expected.length === 0) {
    fits = fitCells(scores, motion, workspace)
  } else {
    // A bulge distorts the descriptors, so the rest is fitted to an MRI from which it has been taken out.
    const rescored = await rescore(
      cells.centres.map((centre) => bulgingAt(expected, centre)),
      FITTING_RADIUS_MM,
    )
    const rest = fitRigidMotion(rescored, 0.6)
    const restShifts = rigidShifts(cells, rest)
    fits = fitCells(rescored, rest, workspace).map((fit, cell) => {
      const offset = add(fit.offset, restShifts[cell])
      return { ...fit, offset: add(offset, bulgingAt(expected, add(cells.centres[cell], offset))) }
    })
  }
  return fits.map((fit, cell) => {
    const doubts = found.map((bulge) => {
      const shift = bulgingAt([bulge], cells.centres[cell])
      return bulge.probability * (1 - bulge.probability) * dot(shift, shift)
    })
    return { ...fit, bulgeVariance: sum(doubts) }
  })
}
