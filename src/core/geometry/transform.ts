import { applyToPoint, IDENTITY, invertAffine, chain, type Affine } from './affine.ts'
import { displacementSampler, type Displacement } from './displacement.ts'
import { inverseMapper } from './inverse-displacement.ts'
import { add, type Vec3 } from './vec3.ts'

/** A mapping of RAS millimetres, as plain data so that it can be saved and cross processes. */
export type Transform =
  | { readonly kind: 'affine'; readonly matrix: Affine }
  | ({ readonly kind: 'displacement' } & Displacement)
  /** A point passes through the first step first. */
  | { readonly kind: 'chain'; readonly steps: readonly Transform[] }
  | { readonly kind: 'inverse'; readonly of: Transform }

export type PointMapper = (point: Vec3) => Vec3

export const affineTransform = (matrix: Affine): Transform => ({ kind: 'affine', matrix })
export const IDENTITY_TRANSFORM = affineTransform(IDENTITY)

export function chainTransforms(...steps: Transform[]): Transform {
  const matrices = steps.flatMap((step) => (step.kind === 'affine' ? [step.matrix] : []))
  return matrices.length === steps.length ? affineTransform(chain(IDENTITY, ...matrices)) : { kind: 'chain', steps }
}

export function invertTransform(transform: Transform): Transform {
  switch (transform.kind) {
    case 'affine':
      return affineTransform(invertAffine(transform.matrix))
    case 'chain':
      return chainTransforms(...transform.steps.map(invertTransform).toReversed())
    case 'inverse':
      return transform.of
    case 'displacement':
      return { kind: 'inverse', of: transform }
  }
}

/** Prepares a transform once for mapping many points. */
export function pointMapper(transform: Transform): PointMapper {
  switch (transform.kind) {
    case 'affine':
      return (point) => applyToPoint(transform.matrix, point)
    case 'displacement': {
      const displacementAt = displacementSampler(transform)
      return (point) => add(point, displacementAt(point))
    }
    case 'chain': {
      const steps = transform.steps.map(pointMapper)
      return (point) => steps.reduce((moved, step) => step(moved), point)
    }
    case 'inverse':
      return transform.of.kind === 'displacement'
        ? inverseMapper(transform.of)
        : pointMapper(invertTransform(transform.of))
  }
}
