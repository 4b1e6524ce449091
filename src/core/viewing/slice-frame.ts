import { add, cross, dot, scale, subtract, type Vec3 } from '../geometry/vec3.ts'

/** The RAS unit vectors that point to the right of the screen and up it. */
export interface PlaneAxes {
  readonly right: Vec3
  readonly up: Vec3
}

/** A rectangle of pixels laid in RAS space. Pixel coordinates run from its top left corner. */
export interface SliceFrame extends PlaneAxes {
  readonly centre: Vec3
  readonly mmPerPixel: number
  readonly width: number
  readonly height: number
}

export const towardsViewer = ({ right, up }: PlaneAxes): Vec3 => cross(right, up)

export function rasAt({ centre, right, up, mmPerPixel, width, height }: SliceFrame, x: number, y: number): Vec3 {
  return add(centre, add(scale(right, (x - width / 2) * mmPerPixel), scale(up, (height / 2 - y) * mmPerPixel)))
}

/** The pixel that a point projects to, and how far in front of the plane it lies. */
export function project(frame: SliceFrame, ras: Vec3): { x: number; y: number; depthMm: number } {
  const offset = subtract(ras, frame.centre)
  return {
    x: frame.width / 2 + dot(offset, frame.right) / frame.mmPerPixel,
    y: frame.height / 2 - dot(offset, frame.up) / frame.mmPerPixel,
    depthMm: dot(offset, towardsViewer(frame)),
  }
}

/** The point nearest to `point` on the plane through `through`. */
export function ontoPlane(axes: PlaneAxes, through: Vec3, point: Vec3): Vec3 {
  const normal = towardsViewer(axes)
  return add(point, scale(normal, dot(subtract(through, point), normal)))
}

/** The same rectangle, about the same centre, in pixels that are `factor` times as large. */
export function coarsened(frame: SliceFrame, factor: number): SliceFrame {
  const { mmPerPixel, width, height } = frame
  return {
    ...frame,
    mmPerPixel: mmPerPixel * factor,
    width: Math.ceil(width / factor),
    height: Math.ceil(height / factor),
  }
}

/** The longest of 1, 2, 5, 10, 20 … mm that fits in `mostMm`. */
export function scaleBarMm(mostMm: number): number {
  const decade = 10 ** Math.floor(Math.log10(mostMm))
  return decade * ([5, 2].find((step) => step * decade <= mostMm) ?? 1)
}
