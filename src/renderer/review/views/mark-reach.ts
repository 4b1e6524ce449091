import type { Vec3 } from '../../../core/geometry/vec3.ts'
import { project, type SliceFrame } from '../../../core/viewing/slice-frame.ts'

/** A point is drawn on the slices within this distance of it. */
const NEAR_SLICE_MM = 2
const GRAB_PX = 10

export const isNearSlice = (frame: SliceFrame, ras: Vec3): boolean =>
  Math.abs(project(frame, ras).depthMm) <= NEAR_SLICE_MM

/** Whether a press at `pressed` takes hold of a mark that is drawn at `mark`. */
export function grabs(frame: SliceFrame, pressed: Vec3, mark: Vec3): boolean {
  const [a, b] = [project(frame, pressed), project(frame, mark)]
  return Math.hypot(a.x - b.x, a.y - b.y) <= GRAB_PX
}
