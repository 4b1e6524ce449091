import type { PointerEvent as ReactPointerEvent, WheelEvent } from 'react'
import type { Vec3 } from '../../core/geometry/vec3.ts'
import { rasAt, type SliceFrame } from '../../core/viewing/slice-frame.ts'
import type { Action } from '../shell/actions.ts'
import { pan, stepSlice, zoom, type Navigation } from './navigation.ts'

export interface Drag {
  /** `dx` and `dy` are pixels since the last move. */
  readonly move?: (ras: Vec3, dx: number, dy: number) => void
  readonly end?: () => void
}

/** What the left button does. It answers a press with the drag that follows, or with null to leave it to the cursor. */
export type Tool = (ras: Vec3, frame: SliceFrame) => Drag | null

/** 3D Slicer's habits. */
export const MOUSE_GESTURES: readonly Action[] = [
  { group: 'Mouse', label: 'Move the cursor', keys: ['Click', 'Shift+move'] },
  { group: 'Mouse', label: 'Change slice', keys: ['Wheel'] },
  { group: 'Mouse', label: 'Zoom', keys: ['Right drag', 'Ctrl+wheel'] },
  { group: 'Mouse', label: 'Pan', keys: ['Middle drag', 'Shift+drag'] },
]

const Button = { left: 0, middle: 1, right: 2 }
const WHEEL_NOTCH_PX = 40

function rasOf(element: Element, frame: SliceFrame, event: { clientX: number; clientY: number }): Vec3 {
  const { left, top } = element.getBoundingClientRect()
  return rasAt(frame, event.clientX - left, event.clientY - top)
}

/** Follows the pointer until it is released, even outside the element. */
export function followDrag(press: ReactPointerEvent<HTMLElement>, frame: SliceFrame, drag: Drag): void {
  const element = press.currentTarget
  const following = new AbortController()
  let last: { clientX: number; clientY: number } = press
  const move = (event: PointerEvent): void => {
    drag.move?.(rasOf(element, frame, event), event.clientX - last.clientX, event.clientY - last.clientY)
    last = event
  }
  const end = (): void => {
    following.abort()
    drag.end?.()
  }
  element.setPointerCapture(press.pointerId)
  element.addEventListener('pointermove', move, following)
  element.addEventListener('pointerup', end, following)
  element.addEventListener('pointercancel', end, following)
}

export function onPress(
  event: ReactPointerEvent<HTMLElement>,
  navigation: Navigation,
  frame: SliceFrame,
  tool?: Tool,
): void {
  const pressed = rasOf(event.currentTarget, frame, event)
  const moveCursor = (cursor: Vec3): void => navigation.setState({ cursor })
  const choose = (): Drag => {
    if (event.button === Button.right) return { move: (_ras, _dx, dy) => zoom(navigation, 1.006 ** dy, pressed) }
    if (event.button === Button.middle || event.shiftKey)
      return { move: (_ras, dx, dy) => pan(navigation, frame, -dx * frame.mmPerPixel, dy * frame.mmPerPixel) }
    const drag = tool?.(pressed, frame)
    if (drag) return drag
    moveCursor(pressed)
    return { move: moveCursor }
  }
  followDrag(event, frame, choose())
}

export function onHover(event: ReactPointerEvent<HTMLElement>, navigation: Navigation, frame: SliceFrame): void {
  const hover = rasOf(event.currentTarget, frame, event)
  navigation.setState(event.shiftKey && event.buttons === 0 ? { hover, cursor: hover } : { hover })
}

let wheelTravel = 0

export function onWheel(event: WheelEvent<HTMLElement>, navigation: Navigation, frame: SliceFrame): void {
  if (event.ctrlKey) return zoom(navigation, 1.002 ** -event.deltaY, rasOf(event.currentTarget, frame, event))
  // A mouse sends one large event a notch, and a touch pad many small ones.
  wheelTravel -= event.deltaY
  if (Math.abs(wheelTravel) < WHEEL_NOTCH_PX) return
  stepSlice(navigation, frame, Math.sign(wheelTravel))
  wheelTravel = 0
}
