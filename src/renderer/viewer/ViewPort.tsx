import { useElementSize } from '@mantine/hooks'
import { useMemo, type HTMLAttributes, type ReactNode } from 'react'
import type { Vec3 } from '../../core/geometry/vec3.ts'
import type { PlaneAxes, SliceFrame } from '../../core/viewing/slice-frame.ts'
import { FrameContext } from './Layer.tsx'
import { useGraphics } from './graphics.ts'
import classes from './viewer.module.css'

export interface ViewPortProps {
  readonly title: string
  readonly axes: PlaneAxes
  readonly centre: Vec3
  readonly fieldMm: number
  /** The pointer's handlers, which depend on the frame. */
  readonly handlers: (frame: SliceFrame) => HTMLAttributes<HTMLElement>
  /** Buttons for the top right corner. */
  readonly controls?: ReactNode
  /** Called when the pointer or the focus comes to this view. */
  readonly onEnter?: () => void
  readonly children: ReactNode
}

/** A titled black rectangle that measures itself and gives its layers their frame. */
export function ViewPort({
  title,
  axes,
  centre,
  fieldMm,
  handlers,
  controls,
  onEnter,
  children,
}: ViewPortProps): ReactNode {
  const { ref, width, height } = useElementSize<HTMLDivElement>()
  const unavailable = useGraphics((graphics) => graphics.unavailable)
  const [x, y, z] = centre
  const frame = useMemo((): SliceFrame | null => {
    const shorter = Math.min(width, height)
    return shorter < 1
      ? null
      : { right: axes.right, up: axes.up, centre: [x, y, z], mmPerPixel: fieldMm / shorter, width, height }
  }, [axes, x, y, z, fieldMm, width, height])
  return (
    <div className={classes.view} onPointerEnter={onEnter} onFocus={onEnter}>
      <div
        ref={ref}
        className={classes.surface}
        role="application"
        aria-label={title}
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the slice keys act on the focused view
        tabIndex={0}
        {...(frame && handlers(frame))}
      >
        {frame && <FrameContext value={frame}>{children}</FrameContext>}
      </div>
      <span className={classes.title}>{title}</span>
      <span className={classes.controls}>{controls}</span>
      {unavailable && (
        <p role="alert" className={classes.notice}>
          Waiting for graphics: WebGL 2 is not available. If this lasts, update the graphics driver.
        </p>
      )}
    </div>
  )
}
