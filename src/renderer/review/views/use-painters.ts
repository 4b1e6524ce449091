import { useMemo } from 'react'
import { useShallow } from 'zustand/react/shallow'
import { grownMask } from '../../../core/assessment/region.ts'
import { ERROR_SCALE, UNCERTAINTY_SCALE, type ColourScale } from '../../../core/display/colour-scales.ts'
import { IDENTITY } from '../../../core/geometry/affine.ts'
import { IDENTITY_TRANSFORM, pointMapper } from '../../../core/geometry/transform.ts'
import type { Volume } from '../../../core/geometry/volume.ts'
import { contour, type Segment } from '../../../core/viewing/contours.ts'
import type { MapField } from '../../../core/viewing/map-slices.ts'
import { blurred, rasterOf } from '../../../core/viewing/raster.ts'
import type { Painter } from '../../viewer/Layer.tsx'
import { edgePainter } from '../../viewer/paint-edges.ts'
import { arrowPainter, errorContourPainter, mapPainter } from '../../viewer/paint-map.ts'
import { useVolumePainter } from '../../viewer/paint-volume.ts'
import { samplingFrame, strokeSegments } from '../../viewer/strokes.ts'
import { maskOf, useCase } from '../case/case-store.ts'
import { useShownEstimate, useShownUsToMri } from '../correction/preview-store.ts'
import { useDisplay } from './display-store.ts'
import { MARK_COLOURS } from './mark-colours.ts'

/** The layers of a view. Each keeps its identity until what it draws changes, and is absent when there is nothing to draw. */
export interface Painters {
  readonly mri: Painter
  readonly us: Painter
  readonly edges: Painter
  readonly overlay?: Painter
  readonly contour?: Painter
  readonly arrows?: Painter
  readonly tumour?: Painter
}

export const scaleOf = (field: MapField): ColourScale => (field === 'uncertaintyMm' ? UNCERTAINTY_SCALE : ERROR_SCALE)

function useMapPainters(): Pick<Painters, 'overlay' | 'contour' | 'arrows'> {
  const estimate = useShownEstimate()
  const toleranceMm = useCase(({ work }) => work.toleranceMm)
  const [field, opacity, patches, withContour, withArrows] = useDisplay(
    useShallow((d) => [d.overlay, d.overlayOpacity, d.patches, d.contour, d.arrows] as const),
  )
  return {
    overlay: useMemo(
      () =>
        estimate && field !== 'none'
          ? mapPainter(estimate.map, field, scaleOf(field), opacity, patches ? estimate.patches : undefined)
          : undefined,
      [estimate, field, opacity, patches],
    ),
    contour: useMemo(
      () => (estimate && withContour ? errorContourPainter(estimate.map, toleranceMm) : undefined),
      [estimate, withContour, toleranceMm],
    ),
    arrows: useMemo(() => (estimate && withArrows ? arrowPainter(estimate.map) : undefined), [estimate, withArrows]),
  }
}

function useTumourPainter(): Painter | undefined {
  const mask = useCase(maskOf)
  const marginMm = useCase(({ work }) => work.marginMm)
  const usToMri = useShownUsToMri()
  const margin = useMemo(
    () => mask && marginMm > 0 && grownMask(mask, marginMm, IDENTITY_TRANSFORM, { ...mask, voxelToRas: IDENTITY }),
    [mask, marginMm],
  )
  return useMemo<Painter | undefined>(
    () =>
      mask &&
      ((context, frame) => {
        const outline = (volume: Volume, smoothingMm: number): Segment[] =>
          contour(blurred(rasterOf(volume, samplingFrame(frame), usToMri), smoothingMm), 0.5)
        if (margin)
          strokeSegments(context, frame, outline(margin, 0.7), { colour: `${MARK_COLOURS.region}b0`, width: 1 })
        strokeSegments(context, frame, outline(mask, 0.3), { colour: MARK_COLOURS.region, width: 1.5, rim: true })
      }),
    [mask, margin, usToMri],
  )
}

export function usePainters(): Painters {
  const { mri, us } = useCase(({ images }) => images)
  const usToMri = useShownUsToMri()
  const levels = useDisplay(({ windowLevels }) => windowLevels)
  const toVolume = useMemo(() => pointMapper(usToMri), [usToMri])
  return {
    ...useMapPainters(),
    mri: useVolumePainter({ volume: mri, windowLevel: levels.mri, toVolume, clearZero: true }),
    us: useVolumePainter({ volume: us, windowLevel: levels.us, clearZero: true }),
    edges: useMemo(() => edgePainter(mri, levels.mri, usToMri), [mri, usToMri, levels.mri]),
    tumour: useTumourPainter(),
  }
}
