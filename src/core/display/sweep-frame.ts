import { Evidence, type ErrorMap } from '../assessment/assessment.ts'
import { applyToPoint, type Affine } from '../geometry/affine.ts'
import { gridCorners, rasOfIndex } from '../geometry/grid.ts'
import { pointMapper, type Transform } from '../geometry/transform.ts'
import { perAxis, type Vec3 } from '../geometry/vec3.ts'
import { fitAffine, principalSpreadsMm } from '../landmarks/affine-fit.ts'

/** A cube around a sweep, upright as the MRI is: a tracker's own axes need not be the patient's. */
export interface Frame {
  /** The registration without its local deformation. */
  readonly usToFrame: Affine
  readonly centre: Vec3
  readonly sideMm: number
}

const SAMPLES = 2000
const MARGIN_MM = 6

function pointsInSweep(map: ErrorMap): Vec3[] {
  const points: Vec3[] = []
  const stride = Math.ceil(map.evidence.length / SAMPLES)
  for (let index = 0, seen = 0; index < map.evidence.length; index++)
    if (map.evidence[index] !== Evidence.outsideSweep && seen++ % stride === 0) points.push(rasOfIndex(map, index))
  return points.length > 3 && principalSpreadsMm(points)[2] > 1 ? points : gridCorners(map)
}

/** The frame also holds `usPoints`, wherever they lie. */
export function sweepFrame(map: ErrorMap, usToMri: Transform, usPoints: readonly Vec3[] = []): Frame {
  const inSweep = pointsInSweep(map)
  const usToFrame = usToMri.kind === 'affine' ? usToMri.matrix : fitAffine(inSweep, inSweep.map(pointMapper(usToMri)))
  const points = [...inSweep, ...usPoints].map((point) => applyToPoint(usToFrame, point))
  const [low, high] = [Math.min, Math.max].map((pick) => perAxis((axis) => pick(...points.map((point) => point[axis]))))
  return {
    usToFrame,
    centre: perAxis((axis) => (low[axis] + high[axis]) / 2),
    sideMm: Math.max(...perAxis((axis) => high[axis] - low[axis])) + 2 * MARGIN_MM,
  }
}
