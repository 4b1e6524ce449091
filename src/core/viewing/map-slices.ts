import { Evidence, type ErrorMap } from '../assessment/assessment.ts'
import type { Grid } from '../geometry/grid.ts'
import { IDENTITY_TRANSFORM } from '../geometry/transform.ts'
import type { Volume, Voxels } from '../geometry/volume.ts'
import { rasterOf, type Raster } from './raster.ts'
import type { SliceFrame } from './slice-frame.ts'

export type MapField = 'errorMm' | 'uncertaintyMm' | 'upperMm'

export interface MapSlice extends Raster {
  /** From 0 to 1, crossing a half at the border of the sweep, and of its part that has evidence. */
  readonly inSweep: Float32Array
  readonly supported: Float32Array
}

/** Remembers what was made from an array for as long as the array lives. */
function derivation(valueOf: (value: number) => number): (grid: Grid, source: Voxels) => Volume {
  const made = new WeakMap<Voxels, Float32Array>()
  return ({ size, voxelToRas }, source) => {
    const voxels = made.get(source) ?? new Float32Array(source).map(valueOf)
    made.set(source, voxels)
    return { size, voxelToRas, voxels }
  }
}

const sweepOf = derivation((evidence) => Number(evidence !== Evidence.outsideSweep))
const supportOf = derivation((evidence) => Number(evidence === Evidence.supported))
const withoutNaN = derivation((value) => value || 0)

/** Prepares one of a map's values for slicing: smooth, or as the means of `patches`. It is NaN away from the evidence. */
export function mapSlicer(map: ErrorMap, field: MapField, patches?: ErrorMap): (frame: SliceFrame) => MapSlice {
  const [sweep, support] = [sweepOf(map, map.evidence), supportOf(map, map.evidence)]
  const zeroed = withoutNaN(patches ?? map, (patches ?? map)[field])
  return (frame) => {
    const supported = rasterOf(support, frame).values
    const { values } = rasterOf(zeroed, frame, IDENTITY_TRANSFORM, patches ? 'nearest' : 'linear')
    for (let pixel = 0; pixel < values.length; pixel++) {
      if (patches && values[pixel] === 0) supported[pixel] = 0
      // Dividing by the weight of the voxels with evidence leaves out those without.
      values[pixel] = supported[pixel] > 0.25 ? values[pixel] / (patches ? 1 : supported[pixel]) : NaN
    }
    return { frame, values, supported, inSweep: rasterOf(sweep, frame).values }
  }
}
