import type { ReactNode } from 'react'
import { useShallow } from 'zustand/react/shallow'
import type { Affine } from '../../core/geometry/affine.ts'
import { Crosshair, OrientationLabels, ScaleBar } from './furniture.tsx'
import { onHover, onPress, onWheel, type Tool } from './gestures.ts'
import { centreOfView, type Navigation } from './navigation.ts'
import { ViewPort, type ViewPortProps } from './ViewPort.tsx'

interface SliceViewProps extends Pick<ViewPortProps, 'title' | 'axes' | 'controls' | 'onEnter' | 'children'> {
  readonly navigation: Navigation
  /** For the orientation labels, when the view's space is a tracker's and not the patient's. */
  readonly toPatient?: Affine
  readonly tool?: Tool
  readonly pointer?: string
  readonly crosshair?: boolean
  /** A single picture that is not in the patient's space: no orientation labels, and no other slices. */
  readonly flat?: boolean
  readonly onDoubleClick?: () => void
}

/** A plane through the cursor, with a scale bar and orientation labels. Its children are `Layer`s and `Drawing`s. */
export function SliceView({
  navigation,
  tool,
  pointer,
  crosshair = true,
  flat,
  toPatient,
  onDoubleClick,
  children,
  ...port
}: SliceViewProps): ReactNode {
  const centre = navigation(useShallow((position) => centreOfView(port.axes, position)))
  const fieldMm = navigation((position) => position.fieldMm)
  return (
    <ViewPort
      {...port}
      {...{ centre, fieldMm }}
      handlers={(frame) => ({
        style: { cursor: pointer },
        onPointerDown: (event) => onPress(event, navigation, frame, tool),
        onPointerMove: (event) => onHover(event, navigation, frame),
        onPointerLeave: () => navigation.setState({ hover: null }),
        onWheel: (event) => (!flat || event.ctrlKey) && onWheel(event, navigation, frame),
        onDoubleClick,
      })}
    >
      {children}
      {crosshair && <Crosshair navigation={navigation} />}
      {!flat && <OrientationLabels toPatient={toPatient} />}
      <ScaleBar />
    </ViewPort>
  )
}
