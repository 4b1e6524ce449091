import { chain, scaling, translation } from '../../../core/geometry/affine.ts'
import { extendedDisplacement, type Displacement } from '../../../core/geometry/displacement.ts'
import { rasOfIndex, spacingMm, voxelCount, type Grid } from '../../../core/geometry/grid.ts'
import { inverseMapper } from '../../../core/geometry/inverse-displacement.ts'
import { invertTransform, type Transform } from '../../../core/geometry/transform.ts'
import { perAxis, subtract, type Vec3 } from '../../../core/geometry/vec3.ts'
import type { VectorField } from '../../../core/geometry/volume.ts'

export type Step =
  Extract<Transform, { kind: 'affine' }> | (Extract<Transform, { kind: 'displacement' }> & { inverted: boolean })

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

/** For a format that lacks this kind of warp: its vectors, or its inverse's, on a finer grid over the same space. */
export function sampledField(displacement: Displacement, inverted: boolean): VectorField {
  const grid = refinedGrid(displacement)
  const inverse = inverseMapper(displacement)
  const vectorAt = inverted ? (point: Vec3) => subtract(inverse(point), point) : extendedDisplacement(displacement).at
  const vectors = new Float32Array(3 * voxelCount(grid))
  for (let index = 0; index < voxelCount(grid); index++) vectors.set(vectorAt(rasOfIndex(grid, index)), 3 * index)
  return { ...grid, vectors }
}

function refinedGrid({ field, interpolation }: Displacement): Grid {
  // A B-spline is not defined out to its outer nodes.
  const margin = interpolation === 'bspline' ? 1 : 0
  const cells = perAxis((axis) => Math.max(0, field.size[axis] - 1 - 2 * margin))
  const spacing = spacingMm(field)
  const splits = perAxis((axis) =>
    Math.max(1, Math.min(Math.ceil(spacing[axis] / SAMPLING_MM), Math.floor(MAX_REFINED_SIDE / cells[axis]))),
  )
  return {
    size: perAxis((axis) => cells[axis] * splits[axis] + 1),
    voxelToRas: chain(
      scaling(perAxis((axis) => 1 / splits[axis])),
      translation([margin, margin, margin]),
      field.voxelToRas,
    ),
  }
}
