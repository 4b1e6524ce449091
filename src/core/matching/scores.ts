import { runKernel, type Workspace } from '../compute/workspace.ts'
import { gridCorners, rasOfIndex } from '../geometry/grid.ts'
import { invertTransform, pointMapper, type Transform } from '../geometry/transform.ts'
import { perAxis, scale, type Vec3 } from '../geometry/vec3.ts'
import type { Cells } from './cells.ts'
import { BORDER, describe, DESCRIPTOR_BYTES, emptyDescriptors, type Descriptors, type Floors } from './describe.ts'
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
  /** Those with which the MRI was described. */
  readonly floors: Floors | null
  /** A cell's score at a displacement in millimetres, by a quadratic B-spline, whose peaks don't cling to whole steps. */
  readonly at: (cell: number, xMm: number, yMm: number, zMm: number) => number
}

/** Some cells, to be scored as they were among all of them. The rest score zero. */
export interface Part extends Pick<Scores, 'floors'> {
  readonly cells: readonly number[]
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
  part?: Part,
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
  return heap.scoped(async () => {
    // The sweep's own grid has a border, which leaves room for the MRI's and for a run that overshoots the ball.
    const margin = 2 * Math.ceil((radiusMm + 2 * (cells.step - 1)) / 2)
    const whole = padGrid(sweep.grid, margin)
    const chosen = part?.cells ?? [...cells.nodes.keys()]
    const middles = chosen.map((cell) => rasOfIndex(cells.lattice, cells.nodes[cell]))
    const box = cropGrid(whole, middles, BORDER, cells.cellMm / 2 + margin + BORDER)
    const descriptors = emptyDescriptors(box.grid.size, cells.step, workspace)
    const mriCorners = gridCorners(mri).map(pointMapper(invertTransform(usToMri)))
    const { grid, start } = cropGrid(
      box.grid,
      mriCorners,
      BORDER,
      BORDER + (usToMri.kind === 'affine' ? 0 : BENDING_MM),
    )
    const origin = perAxis((axis) => margin - box.start[axis])
    const noise = part ?? {
      probes: sweep.probes.map((probe) => perAxis((axis) => probe[axis] + origin[axis] - start[axis])),
    }
    const warped = await warpImage(mri, grid, usToMri, workspace)
    const scores = {
      cells,
      radius,
      rowLength,
      cubeLength,
      values,
      variances,
      at,
      floors: await describe(warped, noise, descriptors, start, workspace),
    }
    await correlate(scores, chosen, descriptors, scale(origin, 1 / cells.step), workspace)
    return scores
  })
}

/** `origin` is where the first voxel of the sweep's grid lies among the MRI's descriptors. */
async function correlate(
  scores: Scores,
  chosen: readonly number[],
  mri: Descriptors,
  origin: Vec3,
  workspace: Workspace,
): Promise<void> {
  const { cells, radius, cubeLength, values, variances } = scores
  const offsetOf = (x: number, y: number, z: number): number =>
    DESCRIPTOR_BYTES * (x + mri.size[0] * (y + mri.size[1] * z))
  const places = workspace.heap.allocate(Uint32Array, cells.positions.length / 3)
  const first = mri.values.byteOffset + offsetOf(...origin)
  for (let n = 0; n < places.length; n++)
    places[n] = first + offsetOf(cells.positions[3 * n], cells.positions[3 * n + 1], cells.positions[3 * n + 2])

  await runKernel(workspace, 'gatherTails', mri.values.byteLength / DESCRIPTOR_BYTES - (RUN - 1), mri.values)

  const runList: number[] = []
  for (let z = -radius; z <= radius; z++) {
    for (let y = -radius; y <= radius; y++) {
      const half = Math.floor(Math.sqrt(radius * (radius + 1) - y * y - z * z))
      for (let x = -half; x <= half; x += RUN) runList.push(offsetOf(x, y, z), 4 * scoreIndex(scores, x, y, z))
    }
  }
  const runs = workspace.heap.copyOf(Int32Array, runList)
  await runKernel(
    workspace,
    'scoreCells',
    chosen.length,
    workspace.heap.copyOf(Int32Array, chosen),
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
