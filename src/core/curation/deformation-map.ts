import { Evidence, type ErrorMap } from '../assessment/assessment.ts'
import { applyToPoint, chain, invertAffine, scaling } from '../geometry/affine.ts'
import { rasOfIndex, voxelCount } from '../geometry/grid.ts'
import { pointMapper, type Transform } from '../geometry/transform.ts'
import { length, perAxis, subtract } from '../geometry/vec3.ts'
import { sampleLinear, type Volume } from '../geometry/volume.ts'

const STRIDE = 2

/** A deformation's exact error over the deformed sweep, in the form that estimates are shown in. */
export function deformationMap(us: Volume, deformedToMri: Transform): ErrorMap {
  const grid = {
    size: perAxis((axis) => Math.ceil(us.size[axis] / STRIDE)),
    voxelToRas: chain(scaling([STRIDE, STRIDE, STRIDE]), us.voxelToRas),
  }
  const count = voxelCount(grid)
  const [deform, rasToVoxel] = [pointMapper(deformedToMri), invertAffine(us.voxelToRas)]
  const evidence = new Uint8Array(count).fill(Evidence.outsideSweep)
  const vectorMm = new Float32Array(3 * count).fill(NaN)
  const errorMm = new Float32Array(count).fill(NaN)
  for (let index = 0; index < count; index++) {
    const point = rasOfIndex(grid, index)
    const shown = deform(point)
    if (sampleLinear(us, ...applyToPoint(rasToVoxel, shown)) === 0) continue
    const vector = subtract(shown, point)
    evidence[index] = Evidence.supported
    vectorMm.set(vector, 3 * index)
    errorMm[index] = length(vector)
  }
  return {
    ...grid,
    evidence,
    vectorMm,
    errorMm,
    lowerMm: errorMm,
    upperMm: errorMm,
    uncertaintyMm: errorMm.map((mm) => (Number.isNaN(mm) ? NaN : 0)),
  }
}
