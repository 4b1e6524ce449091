import { applyToVector } from '../geometry/affine.ts'
import { voxelCount, voxelOfIndex, indexOfVoxel, type Grid } from '../geometry/grid.ts'
import { smoothLattice } from '../geometry/smooth.ts'
import type { Transform } from '../geometry/transform.ts'
import { add, type Vec3 } from '../geometry/vec3.ts'
import type { Cells } from './cells.ts'
import { padGrid } from './images.ts'
import type { Sweep } from './sweep.ts'

/** Enough nodes around the cells for a B-spline to fade to zero before its lattice ends. */
const PADDING = 4
const SPREAD_SIGMA_NODES = 0.8
/** Where the cells around a node weigh this little, it is halfway to zero. */
const FADING_WEIGHT = 0.01

export const fieldLattice = (cells: Cells): Grid => padGrid(cells.lattice, PADDING)

/** Lays the cells' values out on `fieldLattice`, interleaved. Nodes next to the cells continue them, and far ones are zero. */
export function spreadCells(cells: Cells, values: readonly (readonly number[])[]): Float32Array {
  const lattice = fieldLattice(cells)
  const channels = values[0].length
  const nodes = cells.nodes.map((node) =>
    indexOfVoxel(lattice, add(voxelOfIndex(cells.lattice, node), [PADDING, PADDING, PADDING]))!,
  )
  const field = new Float32Array(channels * voxelCount(lattice))
  const weights = new Float32Array(voxelCount(lattice))
  const placeCells = (): void => nodes.forEach((node, cell) => field.set(values[cell], channels * node))
  placeCells()
  for (const node of nodes) weights[node] = 1
  smoothLattice(field, lattice.size, SPREAD_SIGMA_NODES, channels)
  smoothLattice(weights, lattice.size, SPREAD_SIGMA_NODES)
  for (let at = 0; at < field.length; at++) field[at] /= weights[Math.floor(at / channels)] + FADING_WEIGHT
  placeCells()
  return field
}

/** The Gaussian that blurs nodes as much as a cubic B-spline does. */
const SPLINE_SIGMA_NODES = 0.6

/** The cells' offsets, in voxels of the sweep's grid, as a smooth deformation of RAS. */
export function offsetsInRas({ grid }: Sweep, cells: Cells, offsets: readonly Vec3[]): Transform {
  const lattice = fieldLattice(cells)
  const values = spreadCells(
    cells,
    offsets.map((offset) => applyToVector(grid.voxelToRas, offset)),
  )
  // Sharpened, or the spline would flatten every peak.
  const blurred = values.slice()
  smoothLattice(blurred, lattice.size, SPLINE_SIGMA_NODES, 3)
  const vectors = values.map((value, at) => 2 * value - blurred[at])
  return { kind: 'displacement', interpolation: 'bspline', field: { ...lattice, vectors } }
}
