import type { Workspace } from '../compute/workspace.ts'
import { chain, invertAffine, type Affine } from '../geometry/affine.ts'
import { gridCorners } from '../geometry/grid.ts'
import { affineTransform, chainTransforms, pointMapper, type Transform } from '../geometry/transform.ts'
import type { Vec3 } from '../geometry/vec3.ts'
import type { Volume } from '../geometry/volume.ts'
import { checkpoint } from '../job/job.ts'
import { groupIntoCells, type Cells } from './cells.ts'
import { offsetsInRas } from './cell-field.ts'
import { fitDeformation } from './deformation.ts'
import { meanSeparation, SEARCH_RADIUS_MM, searchRigidMotions, type Candidate } from './global-search.ts'
import { padGrid, reduceImage, type Image } from './images.ts'
import type { LocalFit } from './local-fit.ts'
import { fitRigidMotion, type RigidFit } from './rigid-posterior.ts'
import { scoreDisplacements, type Scores } from './scores.ts'
import type { Sweep } from './sweep.ts'

/** A sweep and the part of the MRI that a search from `usToMri` can reach. */
export interface Pair {
  readonly sweep: Sweep
  readonly mri: Image
  readonly usToMri: Transform
}

/** In voxels of the sweep's grid, a point moves by its cell's offset, then by `rigid.motion`, to meet the MRI. */
export interface Match {
  readonly rigid: RigidFit
  /** What the global search scored it, before any fitting could flatter it. */
  readonly searchStrength: number
  /** How many times as well it scores as the best distinct placement, in the search and after fitting alike. */
  readonly prominence: number
  readonly cells: Cells
  readonly local: readonly LocalFit[]
}

const COARSE_CELL_MM = 10
const FINE_CELL_MM = 6
const CHECK_RADIUS_MM = 6
const LOCAL_RADIUS_MM = 9
/** A coarse peak of this share of the best gets a close look too. */
const CONTENDER = 0.8
/** The slopes of a true peak score half as well as its summit, so a greater lead is luck. */
const MOST_PROMINENCE = 2

export async function preparePair(sweep: Sweep, mri: Volume, usToMri: Transform, workspace: Workspace): Promise<Pair> {
  const reach = gridCorners(padGrid(sweep.grid, SEARCH_RADIUS_MM + LOCAL_RADIUS_MM)).map(pointMapper(usToMri))
  return { sweep, mri: await reduceImage(mri, workspace, reach), usToMri }
}

/** A motion in voxels of the sweep's grid, as a transform of RAS. */
export function motionInRas({ grid }: Sweep, motion: Affine): Transform {
  return affineTransform(chain(invertAffine(grid.voxelToRas), motion, grid.voxelToRas))
}

/** The best placement of the sweep in the MRI, however poor, or null when there is nothing to compare. */
export async function matchPair({ sweep, mri, usToMri }: Pair, workspace: Workspace): Promise<Match | null> {
  const { heap } = workspace
  checkpoint(workspace, 'Searching for the sweep in the MRI', 0)
  const peaks = await heap.scoped(async () => {
    const coarse = groupIntoCells(sweep, COARSE_CELL_MM, 2, workspace)
    if (coarse.nodes.length === 0) return []
    const scores = await scoreDisplacements(sweep, coarse, mri, usToMri, SEARCH_RADIUS_MM, workspace)
    return searchRigidMotions(scores, workspace)
  })
  if (peaks.length === 0) return null

  checkpoint(workspace, 'Fitting the rigid motion', 0.5)
  const cells = groupIntoCells(sweep, FINE_CELL_MM, 1, workspace)
  const scoresAround = (motion: Affine, radiusMm: number): Promise<Scores> =>
    scoreDisplacements(sweep, cells, mri, chainTransforms(motionInRas(sweep, motion), usToMri), radiusMm, workspace)
  const examined: (Candidate & { coarse: Candidate })[] = []
  for (const coarse of peaks.filter(({ strength }) => strength >= CONTENDER * peaks[0].strength)) {
    const fit = await heap.scoped(async () => fitRigidMotion(await scoresAround(coarse.motion, CHECK_RADIUS_MM), 1.2))
    examined.push({ motion: chain(fit.motion, coarse.motion), strength: fit.strength, coarse })
  }
  const [best, ...others] = examined.toSorted((a, b) => b.strength - a.strength)
  const rival = others.find(({ motion }) => meanSeparation(motion, best.motion, cells.centres) > CHECK_RADIUS_MM)
  const runnerUp = rival?.coarse ?? peaks.at(examined.length)
  const lead = Math.min(
    best.coarse.strength / (runnerUp?.strength ?? 0),
    rival ? best.strength / rival.strength : Infinity,
  )
  const prominence = Math.min(MOST_PROMINENCE, Math.max(0, lead) || 0)

  checkpoint(workspace, 'Fitting local deformation', 0.7)
  return heap.scoped(async () => {
    const scores = await scoresAround(best.motion, LOCAL_RADIUS_MM)
    const { motion, strength, deviations } = fitRigidMotion(scores, 0.8)
    const rigid = {
      motion: chain(motion, best.motion),
      strength,
      deviations: deviations.map((other) => chain(other, best.motion)),
    }
    const rescore = (offsets: Vec3[]): Promise<Scores> => {
      const bent = chainTransforms(offsetsInRas(sweep, cells, offsets), motionInRas(sweep, rigid.motion), usToMri)
      return scoreDisplacements(sweep, cells, mri, bent, CHECK_RADIUS_MM, workspace)
    }
    return {
      rigid,
      searchStrength: best.coarse.strength,
      prominence,
      cells,
      local: await fitDeformation(scores, motion, rescore, workspace),
    }
  })
}
