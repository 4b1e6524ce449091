import { add, dot, scale, subtract, type Vec3 } from '../geometry/vec3.ts'
import type { PlaneAxes, SliceFrame } from './slice-frame.ts'

const MARGIN_MM = 4

/** Square frames through one point, at one scale, each holding all that `points` project to. */
export function framesAround(
  planes: readonly PlaneAxes[],
  through: Vec3,
  points: readonly Vec3[],
  sidePx: number,
): SliceFrame[] {
  const span = (axis: Vec3): { middle: Vec3; lengthMm: number } => {
    const offsets = points.map((point) => dot(subtract(point, through), axis))
    const [low, high] = [Math.min(0, ...offsets), Math.max(0, ...offsets)]
    return { middle: scale(axis, (low + high) / 2), lengthMm: high - low }
  }
  const spans = planes.map(({ right, up }) => [span(right), span(up)])
  const mmPerPixel = (Math.max(...spans.flat().map(({ lengthMm }) => lengthMm)) + 2 * MARGIN_MM) / sidePx
  return planes.map(({ right, up }, n) => {
    const centre = add(through, add(spans[n][0].middle, spans[n][1].middle))
    return { right, up, centre, mmPerPixel, width: sidePx, height: sidePx }
  })
}
