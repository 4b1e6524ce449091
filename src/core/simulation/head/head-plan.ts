import { add, normalise, perAxis, scale, type Vec3 } from '../../geometry/vec3.ts'
import type { Random } from '../../numeric/random.ts'
import { noiseLattice } from '../noise.ts'
import { CEREBRUM_CENTRE, cerebrum, type HeadPlan } from './anatomy.ts'

const FOLD_WAVES = 14
const CORTEX_OVER_TUMOUR_MM = 11

/** Draws one patient, with a tumour under the convexity of either hemisphere. */
export function planHead(random: Random): HeadPlan {
  const side = random.uniform() < 0.5 ? -1 : 1
  const outward = normalise([side * random.uniform(0.5, 0.65), random.uniform(-0.3, 0.3), random.uniform(0.8, 0.95)])
  const along = (reach: number): Vec3 => add(CEREBRUM_CENTRE, scale(outward, reach))
  let reach = 0
  while (cerebrum(...along(reach)) > 0) reach += 0.25
  const radiusMm = random.uniform(9.5, 11.5)
  return {
    lattice: noiseLattice(random),
    foldWaves: Float64Array.from(
      Array.from({ length: FOLD_WAVES }, () => [...random.direction(), random.uniform(0, 2 * Math.PI)]).flat(),
    ),
    tumour: {
      centre: along(reach - radiusMm - CORTEX_OVER_TUMOUR_MM),
      radiiMm: perAxis(() => radiusMm * random.uniform(0.85, 1.15)),
    },
    craniotomy: { surface: along(reach), inward: scale(outward, -1) },
  }
}
