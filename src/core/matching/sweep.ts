import { Evidence } from '../assessment/assessment.ts'
import type { Workspace } from '../compute/workspace.ts'
import { voxelOfIndex, type Grid } from '../geometry/grid.ts'
import { smoothLattice } from '../geometry/smooth.ts'
import { IDENTITY_TRANSFORM } from '../geometry/transform.ts'
import { perAxis, type Vec3 } from '../geometry/vec3.ts'
import type { Volume } from '../geometry/volume.ts'
import { describe, DESCRIPTOR_LENGTH, emptyDescriptors, type Descriptors } from './describe.ts'
import { reduceImage, warpImage, type Image } from './images.ts'
import { findSignal } from './signal.ts'
import { sweepGrid } from './sweep-grid.ts'

/** An ultrasound made ready for matching. Positions in the matcher are voxels of its 1 mm grid. */
export interface Sweep {
  readonly grid: Grid
  /** For each voxel: `outsideSweep`, `noSignal`, or `supported` where there are echoes to match. */
  readonly signal: Uint8Array
  /** The index of each voxel that has a descriptor. */
  readonly described: Int32Array
  /** Their descriptors, weighted and with the local mean removed. */
  readonly descriptors: Int16Array
  /** A few thousand voxels spread over the sweep. */
  readonly probes: readonly Vec3[]
}

/** Evens out the noise of the three kinds of channel. */
const CHANNEL_WEIGHTS = [...Array<number>(12).fill(1), ...Array<number>(5).fill(5), 0.4]
export const CHANNELS = CHANNEL_WEIGHTS.length
const PROBE_STEP = 3
const MEAN_BIN_MM = 3
const MEAN_SIGMA_MM = 3.5

export async function prepareSweep(us: Volume, workspace: Workspace, sameModality = false): Promise<Sweep> {
  return workspace.heap.scoped(async () => {
    const reduced = await reduceImage(us, workspace)
    const grid = sweepGrid(reduced)
    const image = await warpImage(reduced, grid, IDENTITY_TRANSFORM, workspace)
    const signal = findSignal(image)
    peel(image)
    const probes = spreadProbes(image)
    const raw = emptyDescriptors(grid.size, 1, workspace)
    await describe(image, { probes }, raw, [0, 0, 0], workspace)
    const described = describedVoxels(raw, signal)
    const weights = Float32Array.from(CHANNEL_WEIGHTS)
    // Sulci are bright in ultrasound and dark in an MRI.
    if (!sameModality) weights[CHANNELS - 1] *= -1
    return { grid, signal, described, descriptors: centreDescriptors(raw, described, grid, weights), probes }
  })
}

/** Removes the outer layer, where the sweep's edge and the bright band at the probe are not anatomy. */
function peel({ size, voxels }: Image): void {
  const [row, slice] = [size[0], size[0] * size[1]]
  const before = voxels.slice()
  for (let at = slice; at < voxels.length - slice; at++) {
    const around =
      before[at - 1] + before[at + 1] + before[at - row] + before[at + row] + before[at - slice] + before[at + slice]
    if (Number.isNaN(around)) voxels[at] = NaN
  }
}

function spreadProbes({ size, voxels }: Image): Vec3[] {
  const probes: Vec3[] = []
  for (let k = 0; k < size[2]; k += PROBE_STEP) {
    for (let j = 0; j < size[1]; j += PROBE_STEP) {
      for (let i = 0; i < size[0]; i += PROBE_STEP)
        if (!Number.isNaN(voxels[i + size[0] * (j + size[1] * k)])) probes.push([i, j, k])
    }
  }
  return probes
}

function describedVoxels({ values }: Descriptors, signal: Uint8Array): Int32Array {
  const described: number[] = []
  for (let index = 0; index < signal.length; index++) {
    if (signal[index] !== Evidence.supported) continue
    let channel = 0
    while (channel < CHANNELS && values[DESCRIPTOR_LENGTH * index + channel] === 0) channel++
    if (channel < CHANNELS) described.push(index)
  }
  return Int32Array.from(described)
}

/**
 * Speckle and the beam give whole regions one orientation, which would agree with any MRI that happens to share it.
 * With the local mean removed, only a pattern can agree, and a wrong match scores zero on average.
 */
function centreDescriptors(
  { values }: Descriptors,
  described: Int32Array,
  grid: Grid,
  weights: Float32Array,
): Int16Array {
  const bins = perAxis((axis) => Math.ceil(grid.size[axis] / MEAN_BIN_MM))
  const stride = CHANNELS + 1
  const sums = new Float32Array(stride * bins[0] * bins[1] * bins[2])
  const binOf = described.map((index) => {
    const voxel = voxelOfIndex(grid, index)
    return (
      stride *
      (((voxel[0] / MEAN_BIN_MM) | 0) +
        bins[0] * (((voxel[1] / MEAN_BIN_MM) | 0) + bins[1] * ((voxel[2] / MEAN_BIN_MM) | 0)))
    )
  })
  for (let n = 0; n < described.length; n++) {
    for (let channel = 0; channel < CHANNELS; channel++)
      sums[binOf[n] + channel] += values[DESCRIPTOR_LENGTH * described[n] + channel]
    sums[binOf[n] + CHANNELS]++
  }
  smoothLattice(sums, bins, MEAN_SIGMA_MM / MEAN_BIN_MM, stride)
  const centred = new Int16Array(CHANNELS * described.length)
  for (let n = 0; n < described.length; n++) {
    const share = 1 / sums[binOf[n] + CHANNELS]
    for (let channel = 0; channel < CHANNELS; channel++) {
      const value = values[DESCRIPTOR_LENGTH * described[n] + channel]
      centred[CHANNELS * n + channel] = Math.floor(0.5 + weights[channel] * (value - share * sums[binOf[n] + channel]))
    }
  }
  return centred
}
