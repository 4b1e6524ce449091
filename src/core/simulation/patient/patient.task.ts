import type { Task } from '../../compute/compute.ts'
import { chain, invertAffine } from '../../geometry/affine.ts'
import { spacingMm } from '../../geometry/grid.ts'
import { sampleLinear, type Volume } from '../../geometry/volume.ts'
import { SKULL_AND_SCALP_MM } from '../head/anatomy.ts'
import { TissuePainter } from '../head/head-painter.ts'
import { TISSUES } from '../head/tissues.ts'
import { forEachVoxel, type Layers } from '../layers.ts'
import { ramp, whiteNoise } from '../noise.ts'
import { neighbourSteps } from './neighbours.ts'

type Image = Volume<Float32Array>

interface AcousticsArgs {
  /** These four are on the grid of `acoustics`. The anatomy is 1 in typical brain. */
  readonly anatomy: Image
  readonly tumourEcho: Float32Array | null
  /** The share of each voxel's surroundings that skull-stripping removed. */
  readonly stripped: Float32Array
  readonly depthMm: Float32Array
  /** How the echo of healthy brain follows the anatomy's brightness. */
  readonly tissueContrast: number
  readonly acoustics: Layers
}

/** A sulcus is compared with the gyri about this many voxels to either side. */
const FLANK_VOXELS = 4.4

export const derivedAcousticsTask: Task<AcousticsArgs> = {
  name: 'derived-acoustics',
  run: ({ anatomy, tumourEcho, stripped, depthMm, tissueContrast, acoustics }, start, end) => {
    const { size, voxels } = anatomy
    const steps = neighbourSteps(size)
    const near = Int32Array.from(steps, ({ offset }) => offset)
    const far = Int32Array.from(steps, ({ offset, length }) => offset * Math.round(FLANK_VOXELS / length))
    const lengths = Float32Array.from(steps, ({ length }) => length)
    const border = Math.max(...far)

    /** A dark sheet, thinned to its middle. */
    const sulcusAt = (at: number): number => {
      const value = voxels[at]
      let deepest = 0
      let across = 0
      for (let n = 0; n < 13; n++) {
        const dip = Math.min(voxels[at - far[n]], voxels[at + far[n]]) - value
        if (dip > deepest) {
          deepest = dip
          across = n
        }
      }
      if (deepest < 0.02) return 0
      const before = voxels[at - near[across]]
      const behind = voxels[at + near[across]]
      const offCentre =
        (lengths[across] * Math.abs(behind - before)) / Math.max(1e-6, 2 * (before + behind - 2 * value))
      return ramp(deepest, 0.02, 0.12) * ramp(offCentre, 1.8, 0.3) * ramp(value, 1.02, 0.88)
    }

    for (let at = start * size[0] * size[1]; at < end * size[0] * size[1]; at++) {
      const value = voxels[at]
      const tumour = tumourEcho ? tumourEcho[at] : 0
      const healthy = 1 - ramp(tumour, 0.2, 1.5)
      const fluid = ramp(value, 0.62, 0.45) * healthy
      let reflection = 0
      if (at >= border && at < voxels.length - border && stripped[at] < 0.12) {
        const slope =
          Math.abs(voxels[at + 1] - voxels[at - 1]) +
          Math.abs(voxels[at + size[0]] - voxels[at - size[0]]) +
          Math.abs(voxels[at + size[0] * size[1]] - voxels[at - size[0] * size[1]])
        const wall = 0.45 * ramp(slope, 0.15, 0.45) * ramp(Math.abs(value - 0.6), 0.14, 0.02)
        const vessel = 0.6 * ramp(value, 1.35, 1.7) * ramp(slope, 0.1, 0.3)
        reflection = Math.max(value < 1 ? sulcusAt(at) : 0, wall, vessel) * (0.4 + 0.6 * healthy)
      }
      const tissue = 1 + tissueContrast * Math.min(0.25, Math.max(-0.25, value - 1)) + tumour
      // Only deep fluid is clear: near the surface it is full of membranes.
      const clear = fluid * ramp(depthMm[at], 14, 24)
      acoustics.values[3 * at] = tissue + clear * (TISSUES.fluid[2] - tissue)
      acoustics.values[3 * at + 1] = reflection
      acoustics.values[3 * at + 2] = ramp(stripped[at], 0.7, 0.95)
    }
  },
}

const FLUID_GAP_MM = 1.5

interface SkullArgs {
  readonly head: Image
  readonly depth: Image
  readonly level: number
  /** From 0 for the coverings of a FLAIR to 1 for those of a T1. */
  readonly weighting: number
  readonly lattice: Float32Array
  readonly key: number
}

/** Fills the zeros around a skull-stripped brain. */
export const addSkullTask: Task<SkullArgs> = {
  name: 'add-skull',
  run: ({ head, depth, level, weighting, lattice, key }, start, end) => {
    const painter = new TissuePainter(lattice, 1.4 * Math.min(...spacingMm(head)))
    const blend = (tissue: ArrayLike<number>): number => tissue[0] + weighting * (tissue[1] - tissue[0])
    const unit = (2 * level) / (blend(TISSUES.grey) + blend(TISSUES.white))
    const nodeMm = spacingMm(depth)[0]
    const inDepth = { size: head.size, voxelToRas: chain(head.voxelToRas, invertAffine(depth.voxelToRas)) }
    forEachVoxel(inDepth, start, end, (index, i, j, k) => {
      if (head.voxels[index]) return
      const craniumMm = sampleLinear(depth, i, j, k, -30) + FLUID_GAP_MM
      painter.paintCoverings(craniumMm + SKULL_AND_SCALP_MM, craniumMm, i * nodeMm, j * nodeMm, k * nodeMm)
      head.voxels[index] = unit * (1 + Math.abs(blend(painter.mixture) + 3 * whiteNoise(key, index)))
    })
  },
}
