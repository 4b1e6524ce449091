import { chain, translation } from '../geometry/affine.ts'
import { gridCorners, type Grid } from '../geometry/grid.ts'
import { add, type Vec3 } from '../geometry/vec3.ts'
import { project, rasAt, type SliceFrame } from './slice-frame.ts'

/** Where the edges of a grid's box pass through a frame's plane, in its pixels. */
function crossings(frame: SliceFrame, { size, voxelToRas }: Grid): { x: number; y: number }[] {
  const half: Vec3 = [-0.5, -0.5, -0.5]
  const box = { size: add(size, [1, 1, 1]), voxelToRas: chain(translation(half), voxelToRas) }
  const corners = gridCorners(box).map((corner) => project(frame, corner))
  return corners.flatMap((from, corner) =>
    [1, 2, 4].flatMap((bit) => {
      const to = corners[corner | bit]
      if (from.depthMm < 0 === to.depthMm < 0) return []
      const share = from.depthMm / (from.depthMm - to.depthMm)
      return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) }
    }),
  )
}

/** The part of a frame that cuts through a grid, in pixels of another size; null when the plane misses it. */
export function tileOver(frame: SliceFrame, grid: Grid, mmPerPixel: number): SliceFrame | null {
  const points = crossings(frame, grid)
  const span = (axis: 'x' | 'y', size: number): [number, number] => [
    Math.max(0, Math.floor(Math.min(...points.map((point) => point[axis])))),
    Math.min(size, Math.max(...points.map((point) => point[axis]))),
  ]
  const [[left, right], [top, bottom]] = [span('x', frame.width), span('y', frame.height)]
  if (right <= left || bottom <= top) return null
  const factor = mmPerPixel / frame.mmPerPixel
  const [width, height] = [right - left, bottom - top].map((length) => Math.ceil(length / factor))
  const centre = rasAt(frame, left + (width * factor) / 2, top + (height * factor) / 2)
  return { right: frame.right, up: frame.up, centre, mmPerPixel, width, height }
}
