import { fromColumns, invertAffine } from '../geometry/affine.ts'
import type { Grid } from '../geometry/grid.ts'
import { rowMapper } from '../geometry/row-mapper.ts'
import { affineTransform, chainTransforms, type Transform } from '../geometry/transform.ts'
import { add, cross, dot, scale, subtract, type Vec3 } from '../geometry/vec3.ts'

export interface PlaneAxes {
  readonly name: string
  readonly right: Vec3
  readonly down: Vec3
}

/** In the radiological convention: the patient's right is on the picture's left. */
export const ANATOMICAL_PLANES: readonly PlaneAxes[] = [
  { name: 'Axial', right: [-1, 0, 0], down: [0, -1, 0] },
  { name: 'Coronal', right: [-1, 0, 0], down: [0, 0, -1] },
  { name: 'Sagittal', right: [0, -1, 0], down: [0, 0, -1] },
]

/** A square of pixels in RAS millimetres. */
export interface Slice extends PlaneAxes {
  readonly centre: Vec3
  readonly sideMm: number
  readonly sidePx: number
}

/** The slice through `point` that is centred as near to `centre` as that allows. */
export function sliceThrough(axes: PlaneAxes, point: Vec3, centre: Vec3, sideMm: number, sidePx: number): Slice {
  const along = (axis: Vec3): Vec3 => scale(axis, dot(subtract(centre, point), axis))
  return { ...axes, centre: add(point, add(along(axes.right), along(axes.down))), sideMm, sidePx }
}

/** Where a point falls on a slice, in pixels from its top left corner. */
export function pixelOf({ right, down, centre, sideMm, sidePx }: Slice, point: Vec3): [number, number] {
  const along = (axis: Vec3): number => (dot(subtract(point, centre), axis) / sideMm + 0.5) * sidePx
  return [along(right), along(down)]
}

/** Calls `visit` with the voxel coordinates in `grid` of every pixel's centre, row by row. */
export function forEachPixel(
  { right, down, centre, sideMm, sidePx }: Slice,
  sliceToGridRas: Transform,
  grid: Grid,
  visit: (pixel: number, x: number, y: number, z: number) => void,
): void {
  const [across, along] = [right, down].map((axis) => scale(axis, sideMm / sidePx))
  const origin = add(centre, scale(add(across, along), (1 - sidePx) / 2))
  const mapRow = rowMapper(
    { size: [sidePx, sidePx, 1], voxelToRas: fromColumns(across, along, cross(right, down), origin) },
    chainTransforms(sliceToGridRas, affineTransform(invertAffine(grid.voxelToRas))),
  )
  for (let row = 0, pixel = 0; row < sidePx; row++) {
    const voxels = mapRow(row, 0)
    for (let at = 0; at < voxels.length; at += 3) visit(pixel++, voxels[at], voxels[at + 1], voxels[at + 2])
  }
}
