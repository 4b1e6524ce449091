import type { Workspace } from '../compute/workspace.ts'
import type { Affine } from '../geometry/affine.ts'
import { add, dot, length, scale, type Vec3 } from '../geometry/vec3.ts'
import { bulgingAt, findBulges } from './bulges.ts'
import { fitCells, type LocalFit } from './local-fit.ts'
import { fitRigidMotion, rigidShifts } from './rigid-posterior.ts'
import type { Scores } from './scores.ts'

/** A bulge expected to be lower than this isn't worth describing the MRI again; the cells follow that much. */
const WORTH_RESCORING_MM = 1.5

/**
 * The deformation beyond the rigid `motion`. Each bulge counts by its probability, and the doubt about it widens the
 * variance. `rescore` gives the scores after each cell has been moved by an offset and then by `motion`.
 */
export async function fitDeformation(
  scores: Scores,
  motion: Affine,
  rescore: (offsets: Vec3[]) => Promise<Scores>,
  workspace: Workspace,
): Promise<LocalFit[]> {
  const { cells } = scores
  const found = findBulges(scores, rigidShifts(cells, motion))
  const expected = found
    .map((bulge) => ({ ...bulge, vector: scale(bulge.vector, bulge.probability) }))
    .filter(({ vector }) => length(vector) >= WORTH_RESCORING_MM)

  let fits: LocalFit[]
  if (expected.length === 0) {
    fits = fitCells(scores, motion, workspace)
  } else {
    // A bulge distorts the descriptors, so the rest is fitted to an MRI from which it has been taken out.
    const rescored = await rescore(cells.centres.map((centre) => bulgingAt(expected, centre)))
    const rest = fitRigidMotion(rescored, 0.6).motion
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
    return { ...fit, variance: doubts.reduce((sum, doubt) => sum + doubt, fit.variance) }
  })
}
