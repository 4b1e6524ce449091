import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { expectNear, frames, grids, points, rigids, turns } from '../../../test/arbitraries.ts'
import { randomWarp } from '../../../test/format-samples.ts'
import { applyToPoint, chain, determinant, invertAffine, rotation, rotationAngle } from './affine.ts'
import { gridCentre, gridCorners, nearestIndex, rasOfIndex, voxelCount } from './grid.ts'
import { fitRigid } from './rigid-fit.ts'
import { affineTransform, chainTransforms, invertTransform, pointMapper } from './transform.ts'
import { add, centroid, cross, distance, dot, length, perAxis } from './vec3.ts'
import { sampleLinear } from './volume.ts'

fc.configureGlobal({ seed: 1 })

const holds = (...args) => fc.assert(fc.property(...args))
const shares = fc.tuple(...Array(3).fill(fc.integer({ min: 0, max: 1000 }).map((n) => n / 1000)))
/** A point that is at least `margin` nodes inside a grid. */
const inside = ({ size, voxelToRas }, share, margin) =>
  applyToPoint(
    voxelToRas,
    perAxis((axis) => margin + share[axis] * (size[axis] - 1 - 2 * margin)),
  )

describe('matrices', () => {
  test('an inverse undoes its matrix', () =>
    holds(frames, points, (m, point) => expectNear(applyToPoint(invertAffine(m), applyToPoint(m, point)), point)))

  test('a chain applies its first step first, and multiplies determinants', () =>
    holds(frames, frames, points, (a, b, point) => {
      expectNear(applyToPoint(chain(a, b), point), applyToPoint(b, applyToPoint(a, point)))
      expect(determinant(chain(a, b))).toBeCloseTo(determinant(a) * determinant(b), 6)
    }))

  test('a rotation is right-handed, by its angle, about its centre', () =>
    holds(turns, points, points, (turn, centre, point) => {
      const matrix = rotation(turn, centre)
      expectNear(applyToPoint(matrix, centre), centre)
      expect(distance(applyToPoint(matrix, point), centre)).toBeCloseTo(distance(point, centre), 6)
      expect(rotationAngle(matrix)).toBeCloseTo(length(turn), 5)
      expect(dot(cross(point, applyToPoint(rotation(turn), point)), turn)).toBeGreaterThan(-1e-6)
    }))

  test('a rigid fit recovers a rigid motion', () =>
    holds(rigids, points, (motion, offset) => {
      const from = [
        [0, 0, 0],
        [30, 0, 0],
        [0, 20, 0],
        [5, 5, 40],
      ].map((point) => add(point, offset))
      expectNear(
        fitRigid(
          from,
          from.map((point) => applyToPoint(motion, point)),
        ),
        motion,
      )
    }))
})

describe('grids', () => {
  test('a voxel is the nearest to its own centre, and nothing is nearest outside', () =>
    holds(grids, fc.nat(), (grid, n) => {
      const index = n % voxelCount(grid)
      expect(nearestIndex(grid, rasOfIndex(grid, index))).toBe(index)
      expect(nearestIndex(grid, applyToPoint(grid.voxelToRas, [-0.51, 0, 0]))).toBeNull()
      expectNear(centroid(gridCorners(grid)), gridCentre(grid))
    }))

  test('linear sampling reproduces a ramp', () =>
    holds(grids, shares, (grid, share) => {
      const voxels = Float32Array.from({ length: voxelCount(grid) }, (_, index) => index)
      const [x, y, z] = perAxis((axis) => share[axis] * (grid.size[axis] - 1))
      expect(sampleLinear({ ...grid, voxels }, x, y, z)).toBeCloseTo(x + grid.size[0] * (y + grid.size[1] * z), 6)
    }))
})

describe.for(['linear', 'bspline', 'cubic'])('a %s warp', (interpolation) => {
  const warpOf = (move) => {
    const warp = randomWarp(interpolation)
    for (let index = 0; index < voxelCount(warp.field); index++)
      warp.field.vectors.set(move(rasOfIndex(warp.field, index)), 3 * index)
    return warp
  }

  test('reproduces an affine motion inside its nodes', () =>
    holds(frames, shares, (m, share) => {
      const warp = warpOf((point) => applyToPoint(m, point))
      const point = inside(warp.field, share, 1.001)
      expectNear(pointMapper(warp)(point), add(point, applyToPoint(m, point)))
    }))

  test('ends where ITK and minc-tools end it', () => {
    const warp = warpOf(() => [1, 2, 3])
    const edge = interpolation === 'bspline' ? 1 : -0.5
    const [within, beyond] = [0.01, -0.01].map((step) => applyToPoint(warp.field.voxelToRas, [edge + step, 2, 2]))
    expectNear(pointMapper(warp)(within), add(within, [1, 2, 3]))
    expect(pointMapper(warp)(beyond)).toEqual(beyond)
    // The point is carried out of the field, and is still found again.
    const outward = warpOf(() => [-5, 0, 0])
    expectNear(pointMapper(invertTransform(outward))(pointMapper(outward)(within)), within, 1e-4)
    expect(pointMapper(invertTransform(warp))([500, 0, 0])).toEqual([500, 0, 0])
  })

  test('is undone by its inverse, in a chain too', () =>
    holds(fc.nat(), rigids, shares, (seed, motion, share) => {
      const warp = randomWarp(interpolation, seed)
      const both = chainTransforms(warp, affineTransform(motion))
      // MINC's grid has a small seam one node in, where it turns from cubic to linear.
      const point = inside(warp.field, share, interpolation === 'cubic' ? 1.2 : 1.01)
      expectNear(pointMapper(invertTransform(both))(pointMapper(both)(point)), point, 1e-3)
    }))

  test('is inverted where it stretches threefold or squeezes fivefold', () =>
    holds(fc.constantFrom(3, 0.2), shares, (factor, share) => {
      const warp = warpOf(([x]) => [(factor - 1) * x, 0, 0])
      const point = inside(warp.field, share, 1.5)
      expectNear(pointMapper(invertTransform(warp))(pointMapper(warp)(point)), point, 1e-3)
    }))

  test('has a finite inverse even when it folds', () =>
    holds(fc.nat(), points, (seed, point) => {
      expect(pointMapper(invertTransform(randomWarp(interpolation, seed, 40)))(point).every(Number.isFinite)).toBe(true)
    }))
})
