import { runKernel, type Workspace } from '../compute/workspace.ts'
import { chain, column, invertAffine, scaling, translation } from '../geometry/affine.ts'
import { gridAround, rasToVoxel, spacingMm, voxelCount, type Grid } from '../geometry/grid.ts'
import { shared } from '../geometry/resample.ts'
import { affineTransform, chainTransforms, type Transform } from '../geometry/transform.ts'
import { perAxis, type Vec3 } from '../geometry/vec3.ts'
import type { Volume } from '../geometry/volume.ts'
import { backgroundOf } from './background.ts'
import { mapNodesTask } from './map-nodes.task.ts'
import { reduceTask } from './reduce.task.ts'

/** An image in the heap, with NaN where it has no data. */
export type Image = Volume<Float32Array>

/** A little finer than the working grid, since interpolating onto that blurs again. */
const REDUCED_MM = 0.8
/** Voxels between the nodes at which a warp is evaluated. A brain bends too gently for more to matter. */
const NODE_STEP = 3
const AFFINE_NODE_STEP = 8

/** Its voxels are yet to be written. */
export function emptyImage({ size, voxelToRas }: Grid, { heap }: Workspace): Image {
  return { size, voxelToRas, voxels: heap.reserve(Float32Array, voxelCount({ size, voxelToRas })) }
}

/** The part of a volume that holds `points` (all of it by default), with fine detail averaged away and pinholes filled. */
export async function reduceImage(volume: Volume, workspace: Workspace, points?: readonly Vec3[]): Promise<Image> {
  const image = await averageDown(volume, workspace, points)
  fillPinholes(image)
  return image
}

export async function averageDown(volume: Volume, workspace: Workspace, points?: readonly Vec3[]): Promise<Image> {
  const width = perAxis((axis) =>
    spacingMm(volume)[axis] < 0.99 * REDUCED_MM ? REDUCED_MM / spacingMm(volume)[axis] : 1,
  )
  const fullSize = perAxis((axis) => Math.max(1, Math.floor(volume.size[axis] / width[axis] + 1e-3)))
  // Centred, so that the result doesn't depend on the direction in which the axes are stored.
  const inset = perAxis((axis) => Math.max(0, volume.size[axis] - fullSize[axis] * width[axis]) / 2)
  const toRas = chain(
    scaling(width),
    translation(perAxis((axis) => inset[axis] + (width[axis] - 1) / 2)),
    volume.voxelToRas,
  )
  const full = { size: fullSize, voxelToRas: toRas }
  const { grid, start } = points ? cropGrid(full, points) : { grid: full, start: [0, 0, 0] }
  const target = emptyImage(grid, workspace)
  const first = perAxis((axis) => inset[axis] + start[axis] * width[axis])
  const reduction = { source: shared(volume), target, first, width, background: backgroundOf(volume) }
  await workspace.compute.forEach(reduceTask, grid.size[2], reduction, workspace.signal)
  return target
}

/** The block of a grid that holds the points, in whole multiples of `unit` voxels. It is never empty. */
export function cropGrid(grid: Grid, points: readonly Vec3[], unit = 1, margin = 1): { grid: Grid; start: Vec3 } {
  const around = gridAround(points, grid.voxelToRas, margin)
  const low = rasToVoxel(grid, column(around.voxelToRas, 3)).map(Math.round)
  const units = (axis: number, voxel: number, round: (value: number) => number, least: number, spare: number): number =>
    unit * Math.max(least, Math.min(grid.size[axis] / unit - spare, round(voxel / unit)))
  const start = perAxis((axis) => units(axis, low[axis], Math.floor, 0, 1))
  const size = perAxis(
    (axis) => units(axis, low[axis] + around.size[axis], Math.ceil, start[axis] / unit + 1, 0) - start[axis],
  )
  return { grid: { size, voxelToRas: chain(translation(start), grid.voxelToRas) }, start }
}

/** Fills gaps one voxel wide, which interpolation would otherwise widen. */
function fillPinholes({ size, voxels }: Image): void {
  const [row, slice] = [size[0], size[0] * size[1]]
  const fills: number[] = []
  for (let at = slice; at < voxels.length - slice; at++) {
    if (!Number.isNaN(voxels[at])) continue
    const x = voxels[at - 1] + voxels[at + 1]
    const y = voxels[at - row] + voxels[at + row]
    const z = voxels[at - slice] + voxels[at + slice]
    const axes = Number(!Number.isNaN(x)) + Number(!Number.isNaN(y)) + Number(!Number.isNaN(z))
    if (axes > 0) fills.push(at, ((x || 0) + (y || 0) + (z || 0)) / (2 * axes))
  }
  for (let n = 0; n < fills.length; n += 2) voxels[fills[n]] = fills[n + 1]
}

/** Resamples with NaN outside the source. The transform is interpolated between nodes, so an inverted field is affordable. */
export async function warpImage(
  source: Image,
  grid: Grid,
  targetToSource: Transform,
  workspace: Workspace,
): Promise<Image> {
  const target = emptyImage(grid, workspace)
  const step = targetToSource.kind === 'affine' ? AFFINE_NODE_STEP : NODE_STEP
  const size = perAxis((axis) => Math.floor((grid.size[axis] - 1) / step) + 2)
  const nodes = { size, voxelToRas: chain(scaling([step, step, step]), grid.voxelToRas) }
  const transform = chainTransforms(targetToSource, affineTransform(invertAffine(source.voxelToRas)))
  await workspace.heap.scoped(async () => {
    const table = workspace.heap.allocate(Float32Array, 4 * voxelCount(nodes))
    await workspace.compute.forEach(mapNodesTask, size[2], { nodes, transform, table }, workspace.signal)
    const [nx, ny, nz] = grid.size
    await runKernel(
      workspace,
      'warpSlices',
      nz,
      target.voxels,
      nx,
      ny,
      table,
      size[0],
      size[1],
      step,
      source.voxels,
      ...source.size,
    )
  })
  return target
}

/** The grid with `margin` more voxels beyond each face. */
export function padGrid({ size, voxelToRas }: Grid, margin: number): Grid {
  return {
    size: perAxis((axis) => size[axis] + 2 * margin),
    voxelToRas: chain(translation([-margin, -margin, -margin]), voxelToRas),
  }
}
