import { add, dot, scale, subtract, type Vec3 } from '../../core/geometry/vec3.ts'
import type { Segment } from '../../core/viewing/contours.ts'
import { project, rasAt, towardsViewer, type SliceFrame } from '../../core/viewing/slice-frame.ts'

/** A painted slice, to be set in space. */
export interface Sheet {
  readonly frame: SliceFrame
  readonly image: CanvasImageSource
}

export interface Lines {
  readonly segments: readonly Segment[]
  readonly draw: (segments: readonly Segment[]) => void
}

const SHEET_OPACITY = 0.85

/** Draws one of the four parts into which the other two sheets cut a sheet. */
function drawQuarter(
  context: CanvasRenderingContext2D,
  view: SliceFrame,
  { frame, image }: Sheet,
  crossing: Vec3,
  across: number,
  down: number,
): void {
  const [origin, right, below] = [rasAt(frame, 0, 0), rasAt(frame, 1, 0), rasAt(frame, 0, 1)].map((ras) =>
    project(view, ras),
  )
  const { x, y } = project(frame, crossing)
  context.save()
  context.transform(right.x - origin.x, right.y - origin.y, below.x - origin.x, below.y - origin.y, origin.x, origin.y)
  context.beginPath()
  context.rect(x, y, across * 1e4, down * 1e4)
  context.clip()
  context.globalAlpha = SHEET_OPACITY
  context.drawImage(image, 0, 0, frame.width, frame.height)
  context.strokeStyle = '#59626f'
  context.lineWidth = view.mmPerPixel / frame.mmPerPixel
  context.strokeRect(0, 0, frame.width, frame.height)
  context.restore()
}

/**
 * Three perpendicular sheets that meet at `crossing`, and lines among them, in parallel projection. Whatever lies on
 * the viewer's side of fewer sheets is further away, so painting in that order hides the right things.
 */
export function paintPlanes(
  context: CanvasRenderingContext2D,
  view: SliceFrame,
  sheets: readonly Sheet[],
  crossing: Vec3,
  lines: readonly Lines[],
): void {
  const eye = towardsViewer(view)
  const facing = sheets.map(({ frame }) => scale(towardsViewer(frame), dot(towardsViewer(frame), eye) < 0 ? -1 : 1))
  const rankOf = (offset: Vec3): number => facing.filter((normal) => dot(offset, normal) > 1e-3).length
  const ranks = lines.map(({ segments }) => segments.map(([from]) => rankOf(subtract(from, crossing))))
  for (let rank = 0; rank <= sheets.length; rank++) {
    lines.forEach(({ segments, draw }, set) => draw(segments.filter((_, n) => ranks[set][n] === rank)))
    for (const sheet of sheets)
      for (const across of [-1, 1])
        for (const down of [-1, 1])
          if (rankOf(add(scale(sheet.frame.right, across), scale(sheet.frame.up, -down))) === rank)
            drawQuarter(context, view, sheet, crossing, across, down)
  }
}
