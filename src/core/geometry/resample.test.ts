import { expect, test } from 'vitest'
import { createJob } from '../../engine/compute/create-job.ts'
import { seededRandom } from '../numeric/random.ts'
import { chain, rotation, scaling, translation } from './affine.ts'
import { gridAround, gridCorners, rasOfIndex, voxelCount, type Grid } from './grid.ts'
import { mappedVoxels, smallestJacobian } from './jacobian.ts'
import { resample } from './resample.ts'
import { rowMapper } from './row-mapper.ts'
import {
  affineTransform,
  chainTransforms,
  IDENTITY_TRANSFORM,
  invertTransform,
  pointMapper,
  type Transform,
} from './transform.ts'
import { distance, vectorAt, type Vec3 } from './vec3.ts'

const oblique = rotation([0.3, -0.2, 0.5])
const cube = (count: number, mm: number, axes = oblique): Grid => ({
  size: [count, count + 1, count + 2],
  voxelToRas: chain(translation([-count / 2, -count / 2, -count / 2]), scaling([mm, mm, mm]), axes),
})
const paint = (grid: Grid, value: (ras: Vec3, index: number) => number) => ({
  ...grid,
  voxels: Float32Array.from({ length: voxelCount(grid) }, (_, index) => value(rasOfIndex(grid, index), index)),
})

function spline(lattice: Grid): Transform {
  const random = seededRandom(1)
  const vectors = Float64Array.from({ length: 3 * voxelCount(lattice) }, () => random.uniform(-1, 1))
  return { kind: 'displacement', interpolation: 'bspline', field: { ...lattice, vectors } }
}

const nudge = affineTransform(chain(rotation([0, 0.1, 0]), translation([1, -1, 0.5])))
const transforms = {
  affine: nudge,
  'an aligned spline that ends inside the grid': chainTransforms(spline(cube(5, 3.3)), nudge),
  'a spline with other axes': chainTransforms(nudge, spline(cube(9, 4))),
  'an inverse': invertTransform(spline(cube(9, 5))),
}

test.each(Object.entries(transforms))('rows agree with single points through %s', (_, transform) => {
  const grid = cube(14, 1)
  const [mapRow, map] = [rowMapper(grid, transform), pointMapper(transform)]
  let worst = 0
  for (let index = 0; index < voxelCount(grid); index++) {
    const row = mapRow(Math.floor(index / 14) % 15, Math.floor(index / (14 * 15)))
    worst = Math.max(worst, distance(vectorAt(row, index % 14), map(rasOfIndex(grid, index))))
  }
  expect(worst).toBeLessThan(1e-6)
})

test.each([1.5, 0.4])('a ramp at %f mm keeps its place through a deformation', async (mm) => {
  const ramp = ([x, y, z]: Vec3) => x + 2 * y - z
  const transform = chainTransforms(spline(cube(9, 4)), nudge)
  const grid = cube(10, 1)
  const moved = await resample(paint(cube(70, mm, rotation([1, 0, 0])), ramp), grid, transform, createJob())
  const map = pointMapper(transform)
  const expected = paint(grid, (ras) => ramp(map(ras))).voxels
  expect(Math.max(...moved.voxels.map((value, n) => Math.abs(value - expected[n])))).toBeLessThan(0.08)
})

test('detail finer than the grid is averaged away, and a mask keeps its values', async () => {
  const stripes = paint(cube(60, 0.21), (_, index) => 100 * (index % 2))
  const averaged = await resample(stripes, cube(8, 0.9), IDENTITY_TRANSFORM, createJob())
  expect(Math.max(...averaged.voxels.map((value) => Math.abs(value - 50)))).toBeLessThan(8)
  const mask = await resample(stripes, cube(8, 0.9), IDENTITY_TRANSFORM, createJob(), 'nearest')
  expect(new Set(mask.voxels)).toEqual(new Set([0, 100]))
})

test('outside the volume is zero', async () => {
  const away = affineTransform(translation([50, 0, 0]))
  const { voxels } = await resample(
    paint(cube(6, 1), () => 7),
    cube(6, 1),
    away,
    createJob(),
  )
  expect(new Set(voxels)).toEqual(new Set([0]))
})

test('the Jacobian shows squeezing and mirroring', () => {
  const grid = gridAround(gridCorners(cube(4, 1)), oblique, 1)
  const mapped = mappedVoxels(grid, affineTransform(scaling([-1, 1, 1])))
  expect(smallestJacobian(grid, mapped)).toBeCloseTo(-1)
  expect(smallestJacobian(grid, mapped, 0.25)).toBeCloseTo(0.5)
})
