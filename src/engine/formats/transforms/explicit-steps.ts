import { chain, scaling } from '../../../core/geometry/affine.ts'
import { rasOfIndex, spacingMm, voxelCount, type Grid } from '../../../core/geometry/grid.ts'
import { invertTransform, pointMapper, type Transform } from '../../../core/geometry/transform.ts'
import { perAxis, subtract } from '../../../core/geometry/vec3.ts'

export type ExplicitStep = Extract<Transform, { kind: 'affine' | 'displacement' }>

const SAMPLING_MM = 2
const MAX_REFINED_SIDE = 96

/** A transform as steps that ITK can store, in the order applied. ITK has no inverted warp, so that is sampled. */
export function explicitSteps(transform: Transform): ExplicitStep[] {
  if (transform.kind === 'chain') return transform.steps.flatMap(explicitSteps)
  if (transform.kind !== 'inverse') return [transform]
  const { of } = transform
  return of.kind === 'displacement' ? [sampled(transform, of.field)] : explicitSteps(invertTransform(of))
}

/** A linear field over the same box as `nodes`, and at least as fine. */
export function sampled(transform: Transform, nodes: Grid): ExplicitStep {
  const spacing = spacingMm(nodes)
  const splits = perAxis((axis) =>
    Math.max(1, Math.min(Math.ceil(spacing[axis] / SAMPLING_MM), Math.floor(MAX_REFINED_SIDE / nodes.size[axis]))),
  )
  const grid = {
    size: perAxis((axis) => (nodes.size[axis] - 1) * splits[axis] + 1),
    voxelToRas: chain(scaling(perAxis((axis) => 1 / splits[axis])), nodes.voxelToRas),
  }
  const map = pointMapper(transform)
  const vectors = new Float32Array(3 * voxelCount(grid))
  for (let index = 0; index < voxelCount(grid); index++) {
    const point = rasOfIndex(grid, index)
    vectors.set(subtract(map(point), point), 3 * index)
  }
  return { kind: 'displacement', interpolation: 'linear', field: { ...grid, vectors } }
}
