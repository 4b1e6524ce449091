import { useMemo, type ReactNode } from 'react'
import { create } from 'zustand'
import { applyToVector, radians, rotation } from '../../../core/geometry/affine.ts'
import { scale } from '../../../core/geometry/vec3.ts'
import { OrientationLabels } from '../../viewer/furniture.tsx'
import { followDrag } from '../../viewer/gestures.ts'
import { Layer } from '../../viewer/Layer.tsx'
import { ViewPort } from '../../viewer/ViewPort.tsx'
import { useCase, usToPatientOf } from '../case/case-store.ts'
import { useDisplay, usePlanes, type Pane } from './display-store.ts'
import { Marks } from './Marks.tsx'
import { MaximiseButton, toggleMaximised } from './MaximiseButton.tsx'
import type { Painters } from './use-painters.ts'
import { useScenePainter } from './use-scene.ts'

const PANE: Pane = { plane: 0, content: '3d' }
const DEGREES_PER_PIXEL = 0.5

/** In degrees, from facing the second plane. */
const useOrbit = create(() => ({ azimuth: 32, elevation: 22, magnification: 1 }))

export function orbitBy(right: number, down: number): void {
  useOrbit.setState(({ azimuth, elevation }) => ({
    azimuth: azimuth - right,
    elevation: Math.min(90, Math.max(-90, elevation + down)),
  }))
}

export function magnifyBy(factor: number): void {
  useOrbit.setState(({ magnification }) => ({ magnification: Math.min(8, Math.max(0.4, magnification * factor)) }))
}

/** The 3D view. */
export function SpacePane({ painters }: { painters: Painters }): ReactNode {
  const { centre, radiusMm } = useCase(({ images }) => images.shape)
  const toPatient = useCase(usToPatientOf)
  const marks = useDisplay((display) => display.marks)
  const { azimuth, elevation, magnification } = useOrbit()
  const paint = useScenePainter(painters)
  const [, front] = usePlanes()
  const axes = useMemo(() => {
    const turned = rotation(scale(front.up, radians(azimuth)))
    const right = applyToVector(turned, front.right)
    return { right, up: applyToVector(rotation(scale(right, -radians(elevation))), front.up) }
  }, [azimuth, elevation, front])
  return (
    <ViewPort
      title="3D"
      {...{ axes, centre }}
      fieldMm={(2.2 * radiusMm) / magnification}
      controls={<MaximiseButton pane={PANE} title="3D" />}
      onEnter={() => useDisplay.setState({ active: PANE })}
      handlers={(frame) => ({
        style: { cursor: 'grab' },
        onPointerDown: (press) =>
          followDrag(press, frame, {
            move: (_ras, dx, dy) =>
              press.button === 0 ? orbitBy(dx * DEGREES_PER_PIXEL, dy * DEGREES_PER_PIXEL) : magnifyBy(1.006 ** dy),
          }),
        onWheel: ({ deltaY }) => magnifyBy(1.002 ** -deltaY),
        onDoubleClick: () => toggleMaximised(PANE),
      })}
    >
      <Layer name="scene" paint={paint} unhurried />
      {marks && <Marks content="3d" />}
      <OrientationLabels toPatient={toPatient} />
    </ViewPort>
  )
}
