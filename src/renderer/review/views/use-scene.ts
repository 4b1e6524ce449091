import { useDebouncedValue } from '@mantine/hooks'
import memoize from 'memoize-one'
import { useCallback, useMemo } from 'react'
import { IDENTITY_TRANSFORM } from '../../../core/geometry/transform.ts'
import { distance, type Vec3 } from '../../../core/geometry/vec3.ts'
import type { Segment } from '../../../core/viewing/contours.ts'
import { outlineRings } from '../../../core/viewing/outline.ts'
import { probePlanes } from '../../../core/viewing/planes.ts'
import type { SliceFrame } from '../../../core/viewing/slice-frame.ts'
import { towardsProbe, type SweepShape } from '../../../core/viewing/sweep-shape.ts'
import type { Painter } from '../../viewer/Layer.tsx'
import { centreOfView } from '../../viewer/navigation.ts'
import { errorArrows, MAP_LINE } from '../../viewer/paint-map.ts'
import { paintPlanes, type Sheet } from '../../viewer/paint-planes.ts'
import { strokeArrows, strokeSegments } from '../../viewer/strokes.ts'
import { maskOf, useCase, type Images } from '../case/case-store.ts'
import { useShownEstimate, useShownUsToMri } from '../correction/preview-store.ts'
import { navigation, useDisplay, usePlanes } from './display-store.ts'
import { MARK_COLOURS } from './mark-colours.ts'
import type { Painters } from './use-painters.ts'

const SETTLE_MS = 200
const SHEET_PX = 256
const MRI_SHADE = 'rgb(0 0 0 / 45%)'

const sweepOutline = memoize(({ us, shape }: Images): Segment[] =>
  probePlanes(towardsProbe(shape), 'radiological').flatMap((axes, plane) =>
    outlineRings(us, IDENTITY_TRANSFORM, axes, shape, plane === 2 ? 13 : 3),
  ),
)

function spreadOver({ points, radiusMm }: SweepShape): Vec3[] {
  const spread: Vec3[] = []
  for (const point of points) if (spread.every((other) => distance(point, other) > radiusMm / 3.5)) spread.push(point)
  return spread
}

function paintSheet(frame: SliceFrame, { mri, us, overlay }: Pick<Painters, 'mri' | 'us' | 'overlay'>): Sheet {
  const [sheet, layer] = [0, 1].map(() =>
    Object.assign(document.createElement('canvas'), { width: SHEET_PX, height: SHEET_PX }).getContext('2d')!,
  )
  mri(sheet, frame)
  sheet.globalCompositeOperation = 'source-atop'
  sheet.fillStyle = MRI_SHADE
  sheet.fillRect(0, 0, SHEET_PX, SHEET_PX)
  sheet.globalCompositeOperation = 'source-over'
  us(sheet, frame)
  overlay?.(layer, frame)
  sheet.drawImage(layer.canvas, 0, 0)
  return { frame, image: sheet.canvas }
}

/** Paints the three slices in space, with the sweep's outline, the tumour and the error arrows. */
export function useScenePainter({ mri, us, overlay }: Painters): Painter {
  const images = useCase((open) => open.images)
  const { shape } = images
  const mask = useCase(maskOf)
  const usToMri = useShownUsToMri()
  const map = useShownEstimate()?.map
  const planes = usePlanes()
  const marks = useDisplay((display) => display.marks)
  // The slice views come first while the cursor moves.
  const [cursor] = useDebouncedValue(
    navigation((position) => position.cursor),
    SETTLE_MS,
  )

  const sheetMakers = useMemo(() => {
    const size = { width: SHEET_PX, height: SHEET_PX, mmPerPixel: (1.7 * shape.radiusMm) / SHEET_PX }
    return planes.map((plane) =>
      memoize((...centre: Vec3) => paintSheet({ ...plane, ...size, centre }, { mri, us, overlay })),
    )
  }, [planes, shape, mri, us, overlay])
  const tumour = useMemo(
    () =>
      mask && marks ? outlineRings(mask, usToMri, planes[0], { ...shape, radiusMm: 1.3 * shape.radiusMm }, 40) : [],
    [mask, marks, usToMri, planes, shape],
  )
  const arrows = useMemo(() => (map ? errorArrows(map, spreadOver(shape)) : []), [map, shape])

  return useCallback(
    (context, view) => {
      const sheets = planes.map((plane, n) => sheetMakers[n](...centreOfView(plane, { cursor, centre: shape.centre })))
      paintPlanes(context, view, sheets, cursor, [
        {
          segments: sweepOutline(images),
          draw: (part) => strokeSegments(context, view, part, { colour: `${MARK_COLOURS.sweep}d0`, width: 1 }),
        },
        {
          segments: tumour,
          draw: (part) => strokeSegments(context, view, part, { colour: MARK_COLOURS.region, width: 1 }),
        },
        { segments: arrows, draw: (part) => strokeArrows(context, view, part, MAP_LINE) },
      ])
    },
    [planes, sheetMakers, cursor, shape, images, tumour, arrows],
  )
}
