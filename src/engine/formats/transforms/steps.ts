import { chain, scaling, translation } from '../../../core/geometry/affine.ts'
import { extendedDisplacement, type Displacement } from '../../../core/geometry/displacement.ts'
import { rasOfIndex, spacingMm, voxelCount, type Grid } from '../../../core/geometry/grid.ts'
import { inverseMapper } from '../../../core/geometry/inverse-displacement.ts'
import { invertTransform, type Transform } from '../../../core/geometry/transform.ts'
import { perAxis, subtract, type Vec3 } from '../../../core/geometry/vec3.ts'
import type { VectorField } from '../../../core/geometry/volume.ts'

export type Step =
  Extract<Transform, { kind: 'affine' }> | (Extract<Transform, { kind: 'displacement' }> & { inverted: boolean })

/** About 25 MB of text. A field with a vector for every voxel of an image would take a gigabyte. */
export const MAX_NODES_AS_TEXT = 1e6
const SAMPLING_MM = 1
const MAX_REFINED_SIDE = 64

/** A transform as a flat list, in the order applied. */
export function stepsOf(transform: Transform): Step[] {
  switch (transform.kind) {
    case 'affine':
      return [transform]
    case 'displacement':
      return [{ ...transform, inverted: false }]
    case 'chain':
      return transform.steps.flatMap(stepsOf)
    case 'inverse':
      return transform.of.kind === 'displacement'
        ? [{ ...transform.of, inverted: true }]
        : stepsOf(invertTransform(transform.of))
  }
}

/** For a format that lacks this kind of warp: its vectors, or its inverse's, on another grid over the same space. */
export function sampledField(displacement: Displacement, inverted: boolean): VectorField {
  const grid = samplingGrid(displacement)
  const inverse = inverseMapper(displacement)
  const vectorAt = inverted ? (point: Vec3) => subtract(inverse(point), point) : extendedDisplacement(displacement).at
  const vectors = new Float32Array(3 * voxelCount(grid))
  for (let index = 0; index < voxelCount(grid); index++) vectors.set(vectorAt(rasOfIndex(grid, index)), 3 * index)
  return { ...grid, vectors }
}

function samplingGrid({ field, interpolation }: Displacement): Grid {
  // A B-spline is not defined out to its outer nodes.
  const margin = interpolation === 'bspline' ? 1 : 0
  const cells = perAxis((axis) => Math.max(1, field.size[axis] - 1 - 2 * margin))
  const spacing = spacingMm(field)
  const thinning = Math.cbrt(MAX_NODES_AS_TEXT / voxelCount(field))
  const newCells = perAxis((axis) => {
    if (thinning < 1) return Math.ceil(cells[axis] * thinning)
    const splits = Math.min(Math.ceil(spacing[axis] / SAMPLING_MM), Math.floor(MAX_REFINED_SIDE / cells[axis]))
    return cells[axis] * Math.max(1, splits)
  })
  return {
    size: perAxis((axis) => newCells[axis] + 1),
    voxelToRas: chain(
      scaling(perAxis((axis) => cells[axis] / newCells[axis])),
      translation([margin, margin, margin]),
      field.voxelToRas,
    ),
  }
}
