import type { Vec3 } from '../geometry/vec3.ts'
import { blurred, type Raster } from './raster.ts'
import { rasAt } from './slice-frame.ts'

/** A piece of a line, in RAS millimetres. */
export type Segment = readonly [Vec3, Vec3]

/** A cell's corners, in order around it. */
const CORNER_X = [0, 1, 1, 0]
const CORNER_Y = [0, 0, 1, 1]
const EDGE_SCALE_MM = 1.2

/** Marching squares. Lines stay open, and simply end at NaN or at a cell that `keep` turns down. */
export function contour(
  { frame, values }: Raster,
  level: number,
  keep: (pixel: number) => boolean = () => true,
): Segment[] {
  const { width, height } = frame
  const segments: Segment[] = []
  for (let y = 0; y < height - 1; y++) {
    for (let x = 0; x < width - 1; x++) {
      const at = x + y * width
      const a = values[at] - level
      const b = values[at + 1] - level
      const c = values[at + width + 1] - level
      const d = values[at + width] - level
      if (!(Math.min(a, b, c, d) < 0 && Math.max(a, b, c, d) >= 0 && keep(at))) continue
      const crossings = [a, b, c, d].flatMap((value, from, corners) => {
        const to = (from + 1) % 4
        if (value < 0 === corners[to] < 0) return []
        const between = (axis: number[]): number =>
          0.5 + axis[from] + ((axis[to] - axis[from]) * value) / (value - corners[to])
        return [rasAt(frame, x + between(CORNER_X), y + between(CORNER_Y))]
      })
      for (let n = 0; n < crossings.length; n += 2) segments.push([crossings[n], crossings[n + 1]])
    }
  }
  return segments
}

/** Where an image is steepest, and changes by more than `leastPerMm`. The border of its data, where it is zero, is no edge. */
export function edges(image: Raster, leastPerMm: number): Segment[] {
  const { frame } = image
  const { width } = frame
  const { values } = blurred(
    { frame, values: image.values.map((value) => value || NaN) },
    Math.max(EDGE_SCALE_MM, frame.mmPerPixel),
  )
  const slope = new Float32Array(values.length)
  const bend = new Float32Array(values.length).fill(NaN)
  for (let at = width + 1; at < values.length - width - 1; at++) {
    if (at % width === 0 || at % width === width - 1) continue
    const dx = (values[at + 1] - values[at - 1]) / 2
    const dy = (values[at + width] - values[at - width]) / 2
    const dxx = values[at + 1] - 2 * values[at] + values[at - 1]
    const dyy = values[at + width] - 2 * values[at] + values[at - width]
    const dxy = (values[at + width + 1] - values[at + width - 1] - values[at - width + 1] + values[at - width - 1]) / 4
    slope[at] = Math.sqrt(dx * dx + dy * dy) / frame.mmPerPixel
    // The second derivative along the gradient, which is zero where the slope peaks.
    bend[at] = dx * dx * dxx + 2 * dx * dy * dxy + dy * dy * dyy
  }
  return contour({ frame, values: bend }, 0, (pixel) => slope[pixel] > leastPerMm)
}
