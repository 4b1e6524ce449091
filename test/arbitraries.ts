import * as fc from 'fast-check'
import { expect } from 'vitest'
import { chain, rotation, scaling, translation } from '../src/core/geometry/affine.ts'

const between = (low, high) => fc.integer({ min: 1000 * low, max: 1000 * high }).map((n) => n / 1000)
const triples = (each) => fc.tuple(each, each, each)

export const points = triples(between(-100, 100))
/** Rotation vectors of less than half a turn. */
export const turns = triples(between(-1.8, 1.8))
export const rigids = fc.tuple(turns, points).map(([turn, offset]) => chain(rotation(turn), translation(offset)))
/** Any voxel frame: oblique, anisotropic, sheared and of either hand. */
export const frames = fc
  .tuple(triples(between(0.2, 3)), fc.constantFrom(1, -1), between(-0.3, 0.3), rigids)
  .map(([[x, y, z], hand, shear, rigid]) =>
    chain(scaling([hand * x, y, z]), [1, shear, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0], rigid),
  )
export const grids = fc.record({ size: triples(fc.integer({ min: 2, max: 7 })), voxelToRas: frames })

/** For numbers in lists of any depth. */
export function expectNear(actual, wanted, tolerance = 1e-6) {
  const [a, b] = [actual, wanted].map((numbers) => Array.from(numbers).flat(Infinity))
  expect(a).toHaveLength(b.length)
  expect(Math.max(...a.map((value, n) => Math.abs(value - b[n])))).toBeLessThanOrEqual(tolerance)
}
