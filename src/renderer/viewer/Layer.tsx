import { createContext, use, useLayoutEffect, useRef, type CSSProperties, type ReactNode } from 'react'
import type { SliceFrame } from '../../core/viewing/slice-frame.ts'
import { useGraphics } from './graphics.ts'
import classes from './viewer.module.css'

/** Draws in the frame's pixels. */
export type Painter = (context: CanvasRenderingContext2D, frame: SliceFrame) => void

export const FrameContext = createContext<SliceFrame | null>(null)

/** The frame of the enclosing view. */
export const useFrame = (): SliceFrame => use(FrameContext)!

interface LayerProps {
  readonly name: string
  /** Memoise it: the layer is repainted only when this or the frame changes. */
  readonly paint: Painter
  /** Opacity, masks and clipping cost no repaint. */
  readonly style?: CSSProperties
  readonly className?: string
  /** A new painter gets a task of its own, so that many layers arriving at once don't hold up the user's input. */
  readonly unhurried?: boolean
}

/** One transparent sheet of a view. Later ones lie on top. */
export function Layer({ name, paint, style, className = '', unhurried }: LayerProps): ReactNode {
  const frame = useFrame()
  const canvas = useRef<HTMLCanvasElement>(null)
  const lastPaint = useRef<Painter>(null)
  const [width, height] = [frame.width, frame.height].map((size) => Math.round(size * devicePixelRatio))
  useLayoutEffect(() => {
    const element = canvas.current!
    const repaint = (): void => {
      const context = element.getContext('2d')!
      context.reset()
      context.scale(devicePixelRatio, devicePixelRatio)
      paint(context, frame)
      lastPaint.current = paint
      element.dataset.layer = name
    }
    const wait = unhurried && paint !== lastPaint.current
    const timer = wait ? setTimeout(repaint) : undefined
    if (!wait) repaint()
    element.addEventListener('contextrestored', repaint)
    const unsubscribe = useGraphics.subscribe(repaint)
    return () => {
      element.removeEventListener('contextrestored', repaint)
      unsubscribe()
      clearTimeout(timer)
    }
  }, [name, paint, frame, unhurried])
  return <canvas ref={canvas} className={`${classes.sheet} ${className}`} {...{ width, height, style }} />
}
