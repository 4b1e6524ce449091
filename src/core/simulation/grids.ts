import { chain, IDENTITY, scaling, translation, type Affine } from '../geometry/affine.ts'
import { gridAround, type Grid } from '../geometry/grid.ts'
import { perAxis, type Vec3 } from '../geometry/vec3.ts'

const lattice = (spacingMm: number, pose: Affine): Affine => chain(scaling([spacingMm, spacingMm, spacingMm]), pose)

/** An isotropic grid whose axes and middle are those of the rigid `pose`. */
export function centredGrid(size: Vec3, spacingMm: number, pose: Affine): Grid {
  return { size, voxelToRas: chain(translation(perAxis((axis) => (1 - size[axis]) / 2)), lattice(spacingMm, pose)) }
}

/** An isotropic grid along the axes of `pose` that holds the points with a margin. */
export function gridHolding(points: readonly Vec3[], spacingMm: number, marginMm: number, pose = IDENTITY): Grid {
  return gridAround(points, lattice(spacingMm, pose), Math.ceil(marginMm / spacingMm))
}
