import { voxelCount, type Grid } from '../geometry/grid.ts'
import type { ErrorMap } from './assessment.ts'

export const SCALAR_LAYERS = ['errorMm', 'lowerMm', 'upperMm', 'uncertaintyMm'] as const

/** A map with no numbers yet. An estimator fills in the voxels that `evidence` marks as supported. */
export function blankMap(grid: Grid, evidence: Uint8Array, hasDirection: boolean): ErrorMap {
  const blank = (components = 1): Float32Array => new Float32Array(components * voxelCount(grid)).fill(NaN)
  return {
    size: grid.size,
    voxelToRas: grid.voxelToRas,
    evidence,
    vectorMm: hasDirection ? blank(3) : null,
    errorMm: blank(),
    lowerMm: blank(),
    upperMm: blank(),
    uncertaintyMm: blank(),
  }
}
