import type { Vec3 } from '../../core/geometry/vec3.ts'
import type { Segment } from '../../core/viewing/contours.ts'
import { coarsened, project, type SliceFrame } from '../../core/viewing/slice-frame.ts'

export interface Stroke {
  readonly colour: string
  readonly width: number
  /** A dark rim, which keeps a line visible on any background. */
  readonly rim?: boolean
}

const FINEST_SAMPLE_MM = 0.4
const MOST_SAMPLES = 50_000
const ARROW_HEAD_PX = 5

/** A frame that is quick to fill on the CPU, for what is smooth anyway. */
export function samplingFrame(frame: SliceFrame): SliceFrame {
  return coarsened(
    frame,
    Math.max(2, FINEST_SAMPLE_MM / frame.mmPerPixel, Math.sqrt((frame.width * frame.height) / MOST_SAMPLES)),
  )
}

function stroke(context: CanvasRenderingContext2D, path: Path2D, { colour, width, rim }: Stroke): void {
  if (rim) {
    Object.assign(context, { strokeStyle: 'rgb(0 0 0 / 60%)', lineWidth: width + 2 })
    context.stroke(path)
  }
  Object.assign(context, { strokeStyle: colour, lineWidth: width })
  context.stroke(path)
}

export function strokeSegments(
  context: CanvasRenderingContext2D,
  frame: SliceFrame,
  segments: readonly Segment[],
  look: Stroke,
): void {
  const path = new Path2D()
  for (const segment of segments) {
    const [from, to] = segment.map((end) => project(frame, end))
    path.moveTo(from.x, from.y)
    path.lineTo(to.x, to.y)
  }
  stroke(context, path, look)
}

/** Each is drawn to scale, as it projects on the frame. */
export function strokeArrows(
  context: CanvasRenderingContext2D,
  frame: SliceFrame,
  arrows: readonly (readonly [Vec3, Vec3])[],
  look: Stroke,
): void {
  const path = new Path2D()
  for (const arrow of arrows) {
    const [from, to] = arrow.map((end) => project(frame, end))
    const angle = Math.atan2(to.y - from.y, to.x - from.x)
    const head = Math.min(ARROW_HEAD_PX, Math.max(1.5, Math.hypot(to.x - from.x, to.y - from.y) / 2))
    path.moveTo(from.x, from.y)
    path.lineTo(to.x, to.y)
    path.moveTo(to.x - head * Math.cos(angle - 0.5), to.y - head * Math.sin(angle - 0.5))
    path.lineTo(to.x, to.y)
    path.lineTo(to.x - head * Math.cos(angle + 0.5), to.y - head * Math.sin(angle + 0.5))
  }
  stroke(context, path, look)
}
