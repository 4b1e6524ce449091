import { useCallback, useInsertionEffect } from 'react'
import { currentSlicer, holdVolume } from './graphics.ts'
import type { Painter } from './Layer.tsx'
import type { VolumeLook } from './volume-slicer.ts'

/** Paints a volume's slice, for a `Layer`. */
export function useVolumePainter({ volume, windowLevel, toVolume, clearZero }: VolumeLook): Painter {
  // This runs before any layer paints, as a layout effect would not.
  useInsertionEffect(() => holdVolume(volume), [volume])
  return useCallback(
    (context, frame) => {
      const look = { volume, windowLevel, toVolume, clearZero }
      const image = currentSlicer()?.slice(look, frame, context.getTransform().a)
      if (image) context.drawImage(image, 0, 0, frame.width, frame.height)
    },
    [volume, windowLevel, toVolume, clearZero],
  )
}
