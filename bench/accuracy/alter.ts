import { chain, radians, rotation, scaling, translation, type Affine } from '../../src/core/geometry/affine.ts'
import { gridCentre, rasOfIndex, spacingMm, voxelCount, voxelOfIndex } from '../../src/core/geometry/grid.ts'
import { resample } from '../../src/core/geometry/resample.ts'
import { IDENTITY_TRANSFORM, type Transform } from '../../src/core/geometry/transform.ts'
import { distance, perAxis, scale, type Vec3 } from '../../src/core/geometry/vec3.ts'
import type { Volume } from '../../src/core/geometry/volume.ts'
import type { Job } from '../../src/core/job/job.ts'
import type { Random } from '../../src/core/numeric/random.ts'
import { centredGrid } from '../../src/core/simulation/grids.ts'

export function repaint(volume: Volume, value: (old: number, ras: Vec3, index: number) => number): Volume {
  const voxels = Float32Array.from(volume.voxels, (old, index) =>
    old === 0 ? 0 : value(old, rasOfIndex(volume, index), index),
  )
  return { ...volume, voxels }
}

export const moved = (volume: Volume, motion: Affine): Volume => ({
  ...volume,
  voxelToRas: chain(volume.voxelToRas, motion),
})

/** Mirrors a volume about its centre, along an axis of RAS. */
export function mirrored(volume: Volume, axis: number): Volume {
  const centre = gridCentre(volume)
  const flip = scaling(perAxis((other) => (other === axis ? -1 : 1)))
  return moved(volume, chain(translation(scale(centre, -1)), flip, translation(centre)))
}

export function randomMotion(random: Random, centre: Vec3, shiftMm: number, turnDegrees: number): Affine {
  return chain(
    rotation(scale(random.direction(), radians(turnDegrees)), centre),
    translation(scale(random.direction(), shiftMm)),
  )
}

/** Takes up to a tenth of the box off each face. */
export function cropAtRandom(volume: Volume, random: Random, job: Job): Promise<Volume> {
  const cut = (axis: number): number => random.index(volume.size[axis] / 10)
  const start = perAxis(cut)
  const size = perAxis((axis) => volume.size[axis] - start[axis] - cut(axis))
  return resample(
    volume,
    { size, voxelToRas: chain(translation(start), volume.voxelToRas) },
    IDENTITY_TRANSFORM,
    job,
    'nearest',
  )
}

/** Averages the slices along one axis into slabs. */
export function thickSlices(volume: Volume, axis: number, thicknessMm: number): Volume {
  const width = perAxis((other) => (other === axis ? Math.round(thicknessMm / spacingMm(volume)[axis]) : 1))
  const size = perAxis((other) => Math.floor(volume.size[other] / width[other]))
  const grid = {
    size,
    voxelToRas: chain(scaling(width), translation(perAxis((other) => (width[other] - 1) / 2)), volume.voxelToRas),
  }
  const strides = [1, volume.size[0], volume.size[0] * volume.size[1]]
  const voxels = Float32Array.from({ length: voxelCount(grid) }, (_, index) => {
    const first = voxelOfIndex(grid, index).reduce((sum, at, other) => sum + at * width[other] * strides[other], 0)
    const slab = Array.from({ length: width[axis] }, (_, n) => volume.voxels[first + n * strides[axis]])
    return slab.includes(0) ? 0 : slab.reduce((sum, value) => sum + value) / slab.length
  })
  return { ...grid, voxels }
}

/** A Gaussian bump of displacement, `acrossMm` wide at half its height. */
export function bumpTransform(centre: Vec3, vectorMm: Vec3, acrossMm: number): Transform {
  const grid = centredGrid([41, 41, 41], 2, translation(centre))
  const vectors = new Float32Array(3 * voxelCount(grid))
  for (let node = 0; node < vectors.length / 3; node++) {
    vectors.set(scale(vectorMm, 0.5 ** (((2 * distance(rasOfIndex(grid, node), centre)) / acrossMm) ** 2)), 3 * node)
  }
  return { kind: 'displacement', interpolation: 'linear', field: { ...grid, vectors } }
}
