import type { WindowLevel } from '../../core/display/window-level.ts'
import type { Transform } from '../../core/geometry/transform.ts'
import type { Volume } from '../../core/geometry/volume.ts'
import { edges } from '../../core/viewing/contours.ts'
import { rasterOf } from '../../core/viewing/raster.ts'
import type { Painter } from './Layer.tsx'
import { samplingFrame, strokeSegments } from './strokes.ts'

export const MRI_COLOUR = '#4fd6ff'

/** An edge is drawn where the MRI changes by this share of its window in a millimetre. */
const EDGE_CONTRAST = 0.035

export function edgePainter(mri: Volume, { window }: WindowLevel, viewToMri?: Transform): Painter {
  return (context, frame) => {
    const image = rasterOf(mri, samplingFrame(frame), viewToMri)
    strokeSegments(context, frame, edges(image, EDGE_CONTRAST * window), { colour: MRI_COLOUR, width: 1.25 })
  }
}
