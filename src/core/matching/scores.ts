import { runKernel, type Workspace } from '../compute/workspace.ts'
import { gridCorners } from '../geometry/grid.ts'
import { invertTransform, pointMapper, type Transform } from '../geometry/transform.ts'
import { perAxis } from '../geometry/vec3.ts'
import type { Cells } from './cells.ts'
import { BORDER, describe, DESCRIPTOR_BYTES, emptyDescriptors, type Descriptors } from './describe.ts'
import { cropGrid, padGrid, warpImage, type Image } from './images.ts'
import type { Sweep } from './sweep.ts'

/**
 * How well each cell of the sweep agrees with the MRI when displaced along the axes of the sweep's grid. A cell has a cube
 * of scores from `-radius` to `radius` steps, filled within that ball and otherwise zero, which is also what chance gives.
 */
export interface Scores {
  readonly cells: Cells
  readonly radius: number
  /** Floats from one row of a cube to the next, and from one cell's cube to the next. */
  readonly rowLength: number
  readonly cubeLength: number
  /** In the heap. */
  readonly values: Float32Array
  /** Each cell's mean square score: nearly all of it is chance, since a cell is too small to match on its own. */
  readonly variances: Float32Array
  /** A cell's score at a displacement in millimetres, by a quadratic B-spline, whose peaks don't cling to whole steps. */
  readonly at: (cell: number, xMm: number, yMm: number, zMm: number) => number
}

const RUN = 4
/** Room for a non-linear registration to bend the MRI's faces out of the box of its corners. */
const BENDING_MM = 8

/** Scores every displacement of up to `radiusMm` from the registration `usToMri`. The MRI comes from `reduceImage`. */
export async function scoreDisplacements(
  sweep: Sweep,
  cells: Cells,
  mri: Image,
  usToMri: Transform,
  radiusMm: number,
  workspace: Workspace,
): Promise<Scores> {
  const { heap } = workspace
  const radius = radiusMm / cells.step
  const rowLength = RUN * Math.ceil((2 * radius + 1) / RUN)
  const cubeLength = rowLength * (2 * radius + 1) ** 2
  const values = heap.allocate(Float32Array, cubeLength * cells.nodes.length)
  const variances = heap.allocate(Float32Array, cells.nodes.length)
  const [{ interpolateCube }, address, steps] = [workspace.compute.kernels, values.byteOffset, 1 / cells.step]
  const at: Scores['at'] = (cell, x, y, z) =>
    interpolateCube(address + 4 * cubeLength * cell, radius, rowLength, x * steps, y * steps, z * steps)
  const scores = { cells, radius, rowLength, cubeLength, values, variances, at }
  await heap.scoped(async () => {
    // The sweep's own grid has a border, which leaves room for the MRI's and for a run that overshoots the ball.
    const margin = 2 * Math.ceil((radiusMm + 2 * (cells.step - 1)) / 2)
    const box = padGrid(sweep.grid, margin)
    const descriptors = emptyDescriptors(box.size, cells.step, workspace)
    const mriCorners = gridCorners(mri).map(pointMapper(invertTransform(usToMri)))
    const { grid, start } = cropGrid(box, mriCorners, BORDER, BORDER + (usToMri.kind === 'affine' ? 0 : BENDING_MM))
    const probes = sweep.probes.map((probe) => perAxis((axis) => probe[axis] + margin - start[axis]))
    await describe(await warpImage(mri, grid, usToMri, workspace), probes, descriptors, start, workspace)
    await correlate(scores, descriptors, margin / cells.step, workspace)
  })
  return scores
}

async function correlate(scores: Scores, mri: Descriptors, margin: number, workspace: Workspace): Promise<void> {
  const { cells, radius, cubeLength, values, variances } = scores
  const offsetOf = (x: number, y: number, z: number): number =>
    DESCRIPTOR_BYTES * (x + mri.size[0] * (y + mri.size[1] * z))
  const places = workspace.heap.allocate(Uint32Array, cells.positions.length / 3)
  const origin = mri.values.byteOffset + offsetOf(margin, margin, margin)
  for (let n = 0; n < places.length; n++)
    places[n] = origin + offsetOf(cells.positions[3 * n], cells.positions[3 * n + 1], cells.positions[3 * n + 2])

  await runKernel(workspace, 'gatherTails', mri.values.byteLength / DESCRIPTOR_BYTES - (RUN - 1), mri.values)

  const runList: number[] = []
  for (let z = -radius; z <= radius; z++) {
    for (let y = -radius; y <= radius; y++) {
      const half = Math.floor(Math.sqrt(radius * (radius + 1) - y * y - z * z))
      for (let x = -half; x <= half; x += RUN) runList.push(offsetOf(x, y, z), 4 * scoreIndex(scores, x, y, z))
    }
  }
  const runs = workspace.heap.allocate(Int32Array, runList.length)
  runs.set(runList)
  await runKernel(
    workspace,
    'scoreCells',
    cells.nodes.length,
    cells.firstSamples,
    cells.descriptors,
    places,
    runs,
    runs.length / 2,
    values,
    4 * cubeLength,
    variances,
  )
}

/** Where a displacement, in steps, lies in a cube. */
export function scoreIndex({ radius, rowLength }: Scores, x: number, y: number, z: number): number {
  return x + radius + rowLength * (y + radius + (2 * radius + 1) * (z + radius))
}

/** The standard deviation of the sum of all cells' scores in a wrong match. */
export function chanceSpread({ variances }: Scores): number {
  return Math.sqrt(variances.reduce((sum, variance) => sum + variance, 0))
}
