import type { Task } from '../../compute/compute.ts'
import { spacingMm, type Grid } from '../../geometry/grid.ts'
import { forEachVoxel, type Layers } from '../layers.ts'
import { smoothNoise, whiteNoise } from '../noise.ts'
import { SHAPE_COUNT, shapesAt, type HeadPlan } from './anatomy.ts'
import { HeadPainter } from './head-painter.ts'

const NOISE = 3.2
const BIAS = 0.045

export const headShapesTask: Task<{ plan: HeadPlan; shapes: Layers }> = {
  name: 'head-shapes',
  run: ({ plan, shapes }, start, end) =>
    forEachVoxel(shapes, start, end, (node, x, y, z) => shapesAt(plan, x, y, z, shapes.values, SHAPE_COUNT * node)),
}

interface HeadArgs {
  readonly lattice: Float32Array
  readonly shapes: Layers
}

export const headMriTask: Task<HeadArgs & { grid: Grid; flair: Uint8Array; t1: Uint8Array; key: number }> = {
  name: 'head-mri',
  run: ({ lattice, shapes, grid, flair, t1, key }, start, end) => {
    const painter = new HeadPainter(shapes, lattice, 1.4 * spacingMm(grid)[0])
    const { mixture } = painter
    // A magnitude image has a noise floor, so air is not zero.
    const measure = (signal: number, noise: number): number => Math.min(255, Math.abs(signal + NOISE * noise) + 1)
    forEachVoxel(grid, start, end, (index, x, y, z) => {
      painter.paintHead(x, y, z)
      const bias = mixture[0] === 0 ? 1 : 1 + BIAS * smoothNoise(lattice, 9, x / 90, y / 90, z / 90)
      flair[index] = measure(bias * mixture[0], whiteNoise(key, 2 * index))
      t1[index] = measure(bias * mixture[1], whiteNoise(key, 2 * index + 1))
    })
  },
}

export const headAcousticsTask: Task<HeadArgs & { acoustics: Layers }> = {
  name: 'head-acoustics',
  run: ({ lattice, shapes, acoustics }, start, end) => {
    const painter = new HeadPainter(shapes, lattice, spacingMm(acoustics)[0])
    forEachVoxel(acoustics, start, end, (index, x, y, z) => {
      painter.paintHead(x, y, z)
      for (let layer = 0; layer < 3; layer++) acoustics.values[3 * index + layer] = painter.mixture[2 + layer]
    })
  },
}
