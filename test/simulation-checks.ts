import { expect } from 'vitest'
import { gridCorners, nearestIndex } from '../src/core/geometry/grid.ts'
import { mappedVoxels, smallestJacobian } from '../src/core/geometry/jacobian.ts'
import { invertTransform, pointMapper } from '../src/core/geometry/transform.ts'
import { distance, type Vec3 } from '../src/core/geometry/vec3.ts'
import type { Volume } from '../src/core/geometry/volume.ts'
import { gridHolding } from '../src/core/simulation/grids.ts'
import type { SimulatedSweep } from '../src/core/simulation/sweep/simulate-sweep.ts'

export const valueAt = (volume: Volume, ras: Vec3) => volume.voxels[nearestIndex(volume, ras) ?? -1]

/** The landmarks lie in the sweep and agree with the truth, which does not fold. */
export function expectSoundSweep({ us, landmarks, trueUsToMri }: SimulatedSweep) {
  expect(landmarks).toHaveLength(15)
  const toUs = pointMapper(invertTransform(trueUsToMri))
  for (const pair of landmarks) {
    expect(valueAt(us, pair.us)).toBeGreaterThan(0)
    expect(distance(toUs(pair.mri), pair.us)).toBeLessThan(1e-3)
  }
  const grid = gridHolding(gridCorners(us), 2, 0)
  expect(smallestJacobian(grid, mappedVoxels(grid, trueUsToMri))).toBeGreaterThan(0.15)
}
