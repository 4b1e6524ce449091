import type { Workspace } from '../compute/workspace.ts'
import { chain, scaling, translation } from '../geometry/affine.ts'
import { voxelCount, voxelOfIndex, type Grid } from '../geometry/grid.ts'
import { perAxis, type Vec3 } from '../geometry/vec3.ts'
import { DESCRIPTOR_LENGTH } from './describe.ts'
import { CHANNELS, type Sweep } from './sweep.ts'

/** A sweep's descriptors, grouped into cubes that are each matched as a whole. */
export interface Cells {
  /** The lattice of cubes, in RAS. */
  readonly lattice: Grid
  readonly cellMm: number
  /** The lattice index of each cube that has data. All else is in this order. */
  readonly nodes: readonly number[]
  /** The centre of each cell's data, in voxels of the sweep's grid. */
  readonly centres: readonly Vec3[]
  /** Millimetres between samples, and between the displacements that are tried. */
  readonly step: 1 | 2
  /** A cell's samples run from its entry to the next. */
  readonly firstSamples: Int32Array
  /** Each sample's x, y and z, in steps. */
  readonly positions: Int32Array
  readonly descriptors: Int16Array
}

/** A cube with less data than this holds only the sweep's rim. */
const LEAST_FILL = 0.08

/**
 * With a step of 2, each sample sums eight voxels, and `cellMm` must be even. With a step of 1, every other voxel is a
 * sample, as on a chessboard: neighbours are so alike that the rest add time and no information.
 */
export function groupIntoCells(sweep: Sweep, cellMm: number, step: 1 | 2, { heap }: Workspace): Cells {
  const { grid, described } = sweep
  const [nx, ny] = grid.size
  const size = perAxis((axis) => Math.ceil(grid.size[axis] / cellMm))
  const middle = (cellMm - 1) / 2
  const lattice = {
    size,
    voxelToRas: chain(scaling([cellMm, cellMm, cellMm]), translation([middle, middle, middle]), grid.voxelToRas),
  }

  const members = Array.from({ length: voxelCount(lattice) }, (): number[] => [])
  for (let n = 0; n < described.length; n++) {
    const [x, y, z] = voxelOfIndex(grid, described[n])
    if (step === 2 || (x + y + z) % 2 === 0)
      members[((x / cellMm) | 0) + size[0] * (((y / cellMm) | 0) + size[1] * ((z / cellMm) | 0))].push(n)
  }
  const nodes = [...members.keys()].filter((node) => members[node].length >= (LEAST_FILL * cellMm ** 3 * step) / 2)

  const firstSamples = heap.allocate(Int32Array, nodes.length + 1)
  const positions = new Int32Array(3 * described.length)
  const descriptors = heap.allocate(
    Int16Array,
    DESCRIPTOR_LENGTH * Math.min(described.length, voxelCount(grid) / step ** 3),
  )
  const sampleAt = new Int32Array(voxelCount(grid)).fill(-1)
  let samples = 0
  const centres = nodes.map((node, cell): Vec3 => {
    const sum = [0, 0, 0]
    for (const n of members[node]) {
      const voxel = voxelOfIndex(grid, described[n])
      const place = (voxel[0] >> (step - 1)) + nx * ((voxel[1] >> (step - 1)) + ny * (voxel[2] >> (step - 1)))
      if (sampleAt[place] < 0) sampleAt[place] = samples++
      for (let axis = 0; axis < 3; axis++) {
        positions[3 * sampleAt[place] + axis] = voxel[axis] >> (step - 1)
        sum[axis] += voxel[axis]
      }
      addDescriptor(descriptors, DESCRIPTOR_LENGTH * sampleAt[place], sweep.descriptors, CHANNELS * n)
    }
    firstSamples[cell + 1] = samples
    return perAxis((axis) => sum[axis] / members[node].length)
  })
  return {
    lattice,
    cellMm,
    nodes,
    centres,
    step,
    firstSamples,
    positions: positions.subarray(0, 3 * samples),
    descriptors,
  }
}

function addDescriptor(target: Int16Array, to: number, source: Int16Array, from: number): void {
  for (let channel = 0; channel < CHANNELS; channel++) target[to + channel] += source[from + channel]
}
