import { sum } from 'simple-statistics'
import type { Workspace } from '../compute/workspace.ts'
import { chain, type Affine } from '../geometry/affine.ts'
import { chainTransforms } from '../geometry/transform.ts'
import { checkpoint } from '../job/job.ts'
import { groupIntoCells, type Cells } from './cells.ts'
import { meanSeparation, SEARCH_RADIUS_MM, searchRigidMotions, type Candidate } from './global-search.ts'
import { motionInRas, type Pair } from './pair.ts'
import { fitRigidMotion, rigidShifts } from './rigid-posterior.ts'
import { scoreDisplacements, type Scores } from './scores.ts'

/** Where a sweep fits the MRI best as a rigid whole, in voxels of its grid. */
export interface Placement {
  readonly cells: Cells
  readonly motion: Affine
  /** Chance gives many placements that score alike, and anatomy gives one, so this is high only when it is both good and alone. */
  readonly strength: number
  /** How many times as well it scores as the best distinct placement, in the search and after fitting alike. */
  readonly prominence: number
  /** The mean score of a cell, in its standard deviations. Unlike the strength, it doesn't grow with the sweep. */
  readonly agreement: number
  /** Its score in the search alone, in standard deviations of chance. */
  readonly searchScore: number
}

const COARSE_CELL_MM = 10
const FINE_CELL_MM = 6
const CHECK_RADIUS_MM = 6
/** A coarse peak of this share of the best gets a close look too. */
const CONTENDER = 0.8
/** The slopes of a true peak score half as well as its summit, so a greater lead is luck. */
const MOST_PROMINENCE = 2
/** What the search finds in an unrelated MRI. Where a small one leaves no room for a rival, this stands in. */
const BEST_BY_CHANCE = 8

/**
 * The best placement of the sweep in the MRI, however poor. Null when there is nothing to compare, or when the search
 * finds nothing that contends with `scoreToBeat`.
 */
export async function placeSweep(
  { sweep, mri, usToMri }: Pair,
  workspace: Workspace,
  scoreToBeat = 0,
): Promise<Placement | null> {
  const { heap } = workspace
  checkpoint(workspace, 'Searching for the sweep in the MRI', 0)
  const peaks = await heap.scoped(async () => {
    const coarse = groupIntoCells(sweep, COARSE_CELL_MM, 2, workspace)
    if (coarse.nodes.length === 0) return []
    const scores = await scoreDisplacements(sweep, coarse, mri, usToMri, SEARCH_RADIUS_MM, workspace)
    return searchRigidMotions(scores, workspace)
  })
  if (peaks.length === 0 || peaks[0].strength < CONTENDER * scoreToBeat) return null

  checkpoint(workspace, 'Fitting the rigid motion', 0.5)
  const cells = groupIntoCells(sweep, FINE_CELL_MM, 1, workspace)
  const examined: (Candidate & { agreement: number; coarse: Candidate })[] = []
  for (const coarse of peaks.filter(({ strength }) => strength >= CONTENDER * peaks[0].strength)) {
    const moved = chainTransforms(motionInRas(sweep, coarse.motion), usToMri)
    await heap.scoped(async () => {
      const scores = await scoreDisplacements(sweep, cells, mri, moved, CHECK_RADIUS_MM, workspace)
      const motion = fitRigidMotion(scores, 1.2)
      examined.push({ motion: chain(motion, coarse.motion), ...evenScore(scores, motion), coarse })
    })
  }
  const [best, ...others] = examined.toSorted((a, b) => b.strength - a.strength)
  const rival = others.find(({ motion }) => meanSeparation(motion, best.motion, cells.centres) > CHECK_RADIUS_MM)
  const runnerUp = rival?.coarse ?? peaks.at(examined.length)
  const lead = Math.min(
    best.coarse.strength / Math.max(runnerUp?.strength ?? 0, BEST_BY_CHANCE),
    rival ? best.strength / rival.strength : Infinity,
  )
  const prominence = Math.min(MOST_PROMINENCE, Math.max(0, lead) || 0)
  // The search's score counts too, since no fitting has flattered it.
  const strength = Math.sqrt(Math.max(0, best.strength) * best.coarse.strength) * prominence
  return {
    cells,
    motion: best.motion,
    strength,
    prominence,
    agreement: best.agreement,
    searchScore: best.coarse.strength,
  }
}

/** Counts every cell alike. Another patient's brain agrees along a few loud structures, and the right one everywhere. */
function evenScore(scores: Scores, motion: Affine): Pick<Placement, 'strength' | 'agreement'> {
  const standardised = rigidShifts(scores.cells, motion)
    .map((shift, cell) => scores.at(cell, ...shift) / Math.sqrt(scores.variances[cell]))
    .filter(Number.isFinite)
  const [total, count] = [sum(standardised), Math.max(1, standardised.length)]
  return { strength: total / Math.sqrt(count), agreement: total / count }
}
