import {
  applyToPoint,
  applyToVector,
  chain,
  column,
  fromColumns,
  invertAffine,
  translation,
  type Affine,
} from '../geometry/affine.ts'
import type { Grid } from '../geometry/grid.ts'
import { cross, dot, normalise, perAxis, scale, subtract, type Vec3 } from '../geometry/vec3.ts'
import { occupiedBounds } from '../geometry/volume.ts'
import { InputError } from '../job/input-error.ts'
import { BORDER } from './describe.ts'
import type { Image } from './images.ts'

/** Several times any real sweep. The matcher's memory grows with it. */
const LARGEST_SWEEP_LITRES = 6

/**
 * The 1 mm grid on which a sweep is matched and mapped: centred on its data, and along its own axes, reordered to lie
 * nearest to RAS. So the result depends neither on how the voxels are stored nor on the padding around them.
 */
export function sweepGrid(us: Image): Grid {
  const axes = axesNearestRas(us.voxelToRas)
  const toAxes = chain(us.voxelToRas, invertAffine(axes))
  const { low, high } = occupiedBounds(us, Number.isFinite) ?? { low: [0, 0, 0], high: [0, 0, 0] }
  const centre = applyToPoint(
    toAxes,
    perAxis((axis) => (low[axis] + high[axis]) / 2),
  )
  const extent = applyToVector(
    toAxes.map(Math.abs),
    perAxis((axis) => high[axis] - low[axis] + 1),
  )
  if (extent[0] * extent[1] * extent[2] > 1e6 * LARGEST_SWEEP_LITRES) {
    throw new InputError(
      `The ultrasound spans ${extent.map(Math.round).join(' × ')} mm, more than the limit of ${LARGEST_SWEEP_LITRES} litres. Check its voxel size and units, or crop it to the sweep.`,
    )
  }
  const size = perAxis((axis) => BORDER * (2 + Math.ceil(extent[axis] / BORDER - 0.01)))
  return { size, voxelToRas: chain(translation(perAxis((axis) => centre[axis] - (size[axis] - 1) / 2)), axes) }
}

function axesNearestRas(voxelToRas: Affine): Affine {
  const remaining = [0, 1, 2].map((axis) => normalise(column(voxelToRas, axis)))
  const takeNearest = (axis: number): Vec3 => {
    const [nearest] = remaining.sort((a, b) => Math.abs(b[axis]) - Math.abs(a[axis])).splice(0, 1)
    return scale(nearest, nearest[axis] < 0 ? -1 : 1)
  }
  const [x, roughY] = [takeNearest(0), takeNearest(1)]
  const y = normalise(subtract(roughY, scale(x, dot(roughY, x))))
  return fromColumns(x, y, cross(x, y), [0, 0, 0])
}
