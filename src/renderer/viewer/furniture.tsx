import type { ReactNode } from 'react'
import { orientationLabel } from '../../core/display/words.ts'
import { applyToVector, IDENTITY, type Affine } from '../../core/geometry/affine.ts'
import { scale } from '../../core/geometry/vec3.ts'
import { project, scaleBarMm } from '../../core/viewing/slice-frame.ts'
import { useFrame } from './Layer.tsx'
import type { Navigation } from './navigation.ts'
import classes from './viewer.module.css'

const CROSSHAIR_GAP_PX = 9

/** A sheet of SVG in the frame's pixels. */
export function Drawing({ children }: { children: ReactNode }): ReactNode {
  return (
    <svg className={`${classes.sheet} ${classes.drawing}`} aria-hidden>
      {children}
    </svg>
  )
}

export function Crosshair({ navigation }: { navigation: Navigation }): ReactNode {
  const frame = useFrame()
  const point = project(
    frame,
    navigation(({ cursor }) => cursor),
  )
  const [x, y] = [Math.floor(point.x) + 0.5, Math.floor(point.y) + 0.5]
  const gap = CROSSHAIR_GAP_PX
  const path = `M0 ${y}H${x - gap}M${x + gap} ${y}H${frame.width}M${x} 0V${y - gap}M${x} ${y + gap}V${frame.height}`
  return (
    <Drawing>
      <path d={path} className={classes.crosshair} />
    </Drawing>
  )
}

export function OrientationLabels({ toPatient = IDENTITY }: { toPatient?: Affine }): ReactNode {
  const { right, up } = useFrame()
  const edges = { left: scale(right, -1), right, top: up, bottom: scale(up, -1) }
  return Object.entries(edges).map(([edge, direction]) => (
    <span key={edge} className={classes.orientation} data-edge={edge}>
      {orientationLabel(applyToVector(toPatient, direction))}
    </span>
  ))
}

export function ScaleBar(): ReactNode {
  const { mmPerPixel, width } = useFrame()
  const lengthMm = scaleBarMm(Math.min(130, width / 3) * mmPerPixel)
  return (
    <span className={classes.scaleBar} style={{ width: lengthMm / mmPerPixel }}>
      {lengthMm} mm
    </span>
  )
}
