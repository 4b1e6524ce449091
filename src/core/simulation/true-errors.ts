import { rasOfIndex } from '../geometry/grid.ts'
import { pointMapper } from '../geometry/transform.ts'
import { distance } from '../geometry/vec3.ts'
import type { SimulatedSweep } from './sweep/simulate-sweep.ts'

/** A prime, so that the sample does not line up with the rows. */
const STRIDE = 211

/** The true error as acquired, in millimetres, at an even sample of the sweep's voxels. */
export function trueErrors({ us, trueUsToMri }: SimulatedSweep): number[] {
  const toMri = pointMapper(trueUsToMri)
  const errors: number[] = []
  for (let index = 0; index < us.voxels.length; index += STRIDE) {
    if (us.voxels[index] === 0) continue
    const ras = rasOfIndex(us, index)
    errors.push(distance(toMri(ras), ras))
  }
  return errors
}
