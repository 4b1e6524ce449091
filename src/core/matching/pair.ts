import type { Workspace } from '../compute/workspace.ts'
import { chain, invertAffine, type Affine } from '../geometry/affine.ts'
import { gridCorners } from '../geometry/grid.ts'
import { affineTransform, pointMapper, type Transform } from '../geometry/transform.ts'
import type { Volume } from '../geometry/volume.ts'
import { SEARCH_RADIUS_MM } from './global-search.ts'
import { padGrid, reduceImage, type Image } from './images.ts'
import type { Sweep } from './sweep.ts'

/** A sweep and the part of the MRI that a search from `usToMri` can reach. */
export interface Pair {
  readonly sweep: Sweep
  readonly mri: Image
  readonly usToMri: Transform
}

/** How far a cell is sought from where the rigid fit puts it. */
export const LOCAL_RADIUS_MM = 9

export async function preparePair(sweep: Sweep, mri: Volume, usToMri: Transform, workspace: Workspace): Promise<Pair> {
  const reach = gridCorners(padGrid(sweep.grid, SEARCH_RADIUS_MM + LOCAL_RADIUS_MM)).map(pointMapper(usToMri))
  return { sweep, mri: await reduceImage(mri, workspace, reach), usToMri }
}

/** A motion in voxels of the sweep's grid, as a transform of RAS. */
export function motionInRas({ grid }: Sweep, motion: Affine): Transform {
  return affineTransform(chain(invertAffine(grid.voxelToRas), motion, grid.voxelToRas))
}
