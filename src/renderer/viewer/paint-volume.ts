import { useCallback, useInsertionEffect } from 'react'
import { spacingMm } from '../../core/geometry/grid.ts'
import { coarsened } from '../../core/viewing/slice-frame.ts'
import { tileOver } from '../../core/viewing/tile.ts'
import { drawTile } from './draw-tile.ts'
import { currentSlicer, holdVolume } from './graphics.ts'
import type { Painter } from './Layer.tsx'
import type { VolumeLook } from './volume-slicer.ts'

/** Sampling more finely would show nothing more, and without a GPU every pixel counts. */
const SAMPLES_PER_VOXEL = 2

/** Paints a volume's slice, for a `Layer`. */
export function useVolumePainter({ volume, windowLevel, toVolume, clearZero }: VolumeLook): Painter {
  // This runs before any layer paints, as a layout effect would not.
  useInsertionEffect(() => holdVolume(volume), [volume])
  return useCallback(
    (context, frame) => {
      const mmPerPixel = Math.max(
        frame.mmPerPixel / context.getTransform().a,
        Math.min(...spacingMm(volume)) / SAMPLES_PER_VOXEL,
      )
      const tile = toVolume ? coarsened(frame, mmPerPixel / frame.mmPerPixel) : tileOver(frame, volume, mmPerPixel)
      const image = tile && currentSlicer()?.slice({ volume, windowLevel, toVolume, clearZero }, tile)
      if (image) drawTile(context, frame, tile, image)
    },
    [volume, windowLevel, toVolume, clearZero],
  )
}
