import type { Workspace } from '../compute/workspace.ts'
import { chain } from '../geometry/affine.ts'
import { chainTransforms } from '../geometry/transform.ts'
import type { Vec3 } from '../geometry/vec3.ts'
import { offsetsInRas } from './cell-field.ts'
import { fitDeformation, type Deformation } from './deformation.ts'
import { LOCAL_RADIUS_MM, motionInRas, type Pair } from './pair.ts'
import type { Placement } from './placement.ts'
import { fitRigidMotion } from './rigid-posterior.ts'
import { scoreDisplacements, type Part, type Scores } from './scores.ts'

/** In voxels of the sweep's grid, a point moves by its cell's offset, then by `motion`, to meet the MRI. */
export interface Match extends Placement {
  readonly local: readonly Deformation[]
}

/** Refines a placement, and lets the sweep deform from it. */
export function completeMatch(
  { sweep, mri, usToMri }: Pair,
  placement: Placement,
  workspace: Workspace,
): Promise<Match> {
  const { cells } = placement
  return workspace.heap.scoped(async () => {
    const placed = chainTransforms(motionInRas(sweep, placement.motion), usToMri)
    const scores = await scoreDisplacements(sweep, cells, mri, placed, LOCAL_RADIUS_MM, workspace)
    const refinement = fitRigidMotion(scores, 0.8)
    const motion = chain(refinement, placement.motion)
    const rescore = (offsets: Vec3[], radiusMm: number, part?: Part): Promise<Scores> => {
      const bent = chainTransforms(offsetsInRas(sweep, cells, offsets), motionInRas(sweep, motion), usToMri)
      return scoreDisplacements(sweep, cells, mri, bent, radiusMm, workspace, part)
    }
    return { ...placement, motion, local: await fitDeformation(scores, refinement, rescore, workspace) }
  })
}
