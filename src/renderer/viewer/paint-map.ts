import memoize from 'memoize-one'
import type { ErrorMap } from '../../core/assessment/assessment.ts'
import { estimateAt } from '../../core/assessment/estimate-at.ts'
import { colourAt, cssColour, type ColourScale } from '../../core/display/colour-scales.ts'
import { NO_EVIDENCE, noEvidenceColour } from '../../core/display/no-evidence.ts'
import { spacingMm } from '../../core/geometry/grid.ts'
import { add, dot, type Vec3 } from '../../core/geometry/vec3.ts'
import { contour, type Segment } from '../../core/viewing/contours.ts'
import { mapSlicer, type MapField } from '../../core/viewing/map-slices.ts'
import { rasAt, scaleBarMm, type SliceFrame } from '../../core/viewing/slice-frame.ts'
import { tileOver } from '../../core/viewing/tile.ts'
import { boxOf, drawTile } from './draw-tile.ts'
import type { Painter } from './Layer.tsx'
import { strokeArrows, strokeSegments, type Stroke } from './strokes.ts'

export const MAP_LINE: Stroke = { colour: '#fff', width: 1.25, rim: true }
const ARROW_SPACING_PX = 60
/** However faint the colours are made, the lack of evidence stays plain. */
const LEAST_MARKING_OPACITY = 0.5

const stripes = memoize((): OffscreenCanvas => {
  const { periodPx } = NO_EVIDENCE
  const context = new OffscreenCanvas(periodPx, periodPx).getContext('2d')!
  for (let pixel = 0; pixel < periodPx ** 2; pixel++) {
    const [x, y] = [pixel % periodPx, Math.floor(pixel / periodPx)]
    context.fillStyle = cssColour(noEvidenceColour(x, y))
    context.fillRect(x, y, 1, 1)
  }
  return context.canvas
})

/** From 0 to 1, rising steeply where a weight crosses a half. */
const beyondHalf = (weight: number): number => Math.min(1, Math.max(0, 0.5 + 4 * (weight - 0.5)))

/** The map is smooth, so a sample or two to each of its voxels will do. */
function tileOf(frame: SliceFrame, map: ErrorMap, samplesPerVoxel: number): SliceFrame | null {
  return tileOver(frame, map, Math.max(2 * frame.mmPerPixel, spacingMm(map)[0] / samplesPerVoxel))
}

/** One of a map's values in colour, smooth or as `patches`, with stripes where the sweep gives no evidence. Needs a sheet of its own. */
export function mapPainter(
  map: ErrorMap,
  field: MapField,
  colours: ColourScale,
  opacity: number,
  patches?: ErrorMap,
): Painter {
  const sliceAt = mapSlicer(map, field, patches)
  return (context, frame) => {
    const sampled = tileOf(frame, map, 2)
    if (!sampled) return
    const { values, supported, inSweep } = sliceAt(sampled)
    const [coloured, marked] = [0, 1].map(() => new ImageData(sampled.width, sampled.height))
    const markingOpacity = Math.max(opacity, LEAST_MARKING_OPACITY)
    for (let pixel = 0; pixel < values.length; pixel++) {
      if (inSweep[pixel] === 0) continue
      const evidence = beyondHalf(supported[pixel])
      marked.data[4 * pixel + 3] = 255 * markingOpacity * (beyondHalf(inSweep[pixel]) - evidence)
      if (evidence === 0) continue
      coloured.data.set(colourAt(colours, values[pixel]), 4 * pixel)
      coloured.data[4 * pixel + 3] = 255 * opacity * evidence
    }
    drawTile(context, frame, sampled, marked)
    context.globalCompositeOperation = 'source-atop'
    context.fillStyle = context.createPattern(stripes(), 'repeat')!
    context.fillRect(...boxOf(frame, sampled))
    context.globalCompositeOperation = 'source-over'
    drawTile(context, frame, sampled, coloured)
  }
}

/** The line along which the error equals `levelMm`. */
export function errorContourPainter(map: ErrorMap, levelMm: number): Painter {
  const sliceAt = mapSlicer(map, 'errorMm')
  return (context, frame) => {
    const sampled = tileOf(frame, map, 1)
    if (sampled) strokeSegments(context, frame, contour(sliceAt(sampled), levelMm), MAP_LINE)
  }
}

/** From each point that has an error vector to where the MRI shows the same anatomy. */
export function errorArrows(map: ErrorMap, points: readonly Vec3[]): Segment[] {
  return points.flatMap((point) => {
    const { vectorMm } = estimateAt(map, point)
    return vectorMm ? [[point, add(point, vectorMm)] as const] : []
  })
}

/** Arrows on a lattice that is fixed to the anatomy. */
export function arrowPainter(map: ErrorMap): Painter {
  return (context, frame) => {
    const { width, height, mmPerPixel, centre, right, up } = frame
    const step = scaleBarMm(ARROW_SPACING_PX * mmPerPixel) / mmPerPixel
    const points: Vec3[] = []
    for (let y = (height / 2 + dot(centre, up) / mmPerPixel) % step; y < height; y += step)
      for (let x = (width / 2 - dot(centre, right) / mmPerPixel) % step; x < width; x += step)
        points.push(rasAt(frame, x, y))
    strokeArrows(context, frame, errorArrows(map, points), MAP_LINE)
  }
}
