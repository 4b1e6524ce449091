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
}

/** One transparent sheet of a view. Later ones lie on top. */
export function Layer({ name, paint, style, className = '' }: LayerProps): ReactNode {
  const frame = useFrame()
  const canvas = useRef<HTMLCanvasElement>(null)
  const [width, height] = [frame.width, frame.height].map((size) => Math.round(size * devicePixelRatio))
  useLayoutEffect(() => {
    const element = canvas.current!
    const repaint = (): void => {
      const context = element.getContext('2d')!
      context.reset()
      context.scale(devicePixelRatio, devicePixelRatio)
      paint(context, frame)
    }
    repaint()
    element.addEventListener('contextrestored', repaint)
    const unsubscribe = useGraphics.subscribe(repaint)
    return () => {
      element.removeEventListener('contextrestored', repaint)
      unsubscribe()
    }
  }, [paint, frame])
  return (
    <canvas ref={canvas} data-layer={name} className={`${classes.sheet} ${className}`} {...{ width, height, style }} />
  )
}
