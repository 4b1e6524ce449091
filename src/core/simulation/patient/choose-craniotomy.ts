import { rasToVoxel } from '../../geometry/grid.ts'
import { add, normalise, perAxis, scale, subtract, type Vec3 } from '../../geometry/vec3.ts'
import { sampleLinear } from '../../geometry/volume.ts'
import type { Random } from '../../numeric/random.ts'
import type { Craniotomy } from '../sweep/probe.ts'
import type { BrainSurvey } from './survey-brain.ts'

const SLOPE_SPAN_MM = 9
/** Nobody opens the base of the skull, so the way out never points further down than this. */
const STEEPEST_FALL = -0.2
const TILT = 0.15

/** An opening roughly over `target`, or anywhere on the vault, with the probe held a little off square. */
export function chooseCraniotomy({ depth, centre }: BrainSurvey, target: Vec3 | null, random: Random): Craniotomy {
  const depthAt = (ras: Vec3): number => sampleLinear(depth, ...rasToVoxel(depth, ras), -20)
  const stray = random.direction()
  const [x, y, z] = target ? add(subtract(target, centre), scale(stray, 6)) : [stray[0], stray[1], Math.abs(stray[2])]
  const outward = normalise([x, y, Math.max(z, STEEPEST_FALL * Math.hypot(x, y))])
  let surface = centre
  while (depthAt(surface) > 0) surface = add(surface, scale(outward, 0.5))
  const beside = (axis: number, by: number): number => depthAt(perAxis((a) => surface[a] + (a === axis ? by : 0)))
  const square = normalise(perAxis((axis) => beside(axis, SLOPE_SPAN_MM) - beside(axis, -SLOPE_SPAN_MM)))
  const aimed = target ? normalise(add(square, scale(normalise(subtract(target, surface)), 0.5))) : square
  return { surface, inward: normalise(add(aimed, scale(random.direction(), TILT))) }
}
