import { applyToPoint } from '../geometry/affine.ts'
import {
  gridAround,
  indexOfVoxel,
  rasOfIndex,
  rasToVoxel,
  spacingMm,
  voxelCount,
  voxelOfIndex,
  type Grid,
} from '../geometry/grid.ts'
import { resampleSlices } from '../geometry/resample-slices.ts'
import { invertTransform, pointMapper, type Transform } from '../geometry/transform.ts'
import { perAxis, type Vec3 } from '../geometry/vec3.ts'
import { occupiedBounds, type Volume } from '../geometry/volume.ts'
import { Evidence, type ErrorMap } from './assessment.ts'

/** What the verdict is about, in the coordinates of the MRI's file. With no target and no mask, it is the sweep. */
export interface RegionOfInterest {
  readonly targets?: readonly { readonly label: string; readonly ras: Vec3 }[]
  /** Voxels above zero are inside. */
  readonly mask?: Volume
  readonly marginMm?: number
}

/** A volume of the map's voxels: those with evidence, and how many of the rest lack it for each reason. */
export interface Coverage {
  readonly supported: number[]
  readonly missing: Record<Evidence, number>
}

function tally(map: ErrorMap, visit: (add: (index: number | null) => void) => void): Coverage {
  const coverage: Coverage = { supported: [], missing: { 0: 0, 1: 0, 2: 0, 3: 0, 4: 0 } }
  visit((index) => {
    const evidence = index === null ? Evidence.outsideSweep : (map.evidence[index] as Evidence)
    if (index !== null && evidence === Evidence.supported) coverage.supported.push(index)
    else coverage.missing[evidence]++
  })
  return coverage
}

export function sweepCoverage(map: ErrorMap): Coverage {
  return tally(map, (add) => {
    for (let index = 0; index < map.evidence.length; index++)
      if (map.evidence[index] !== Evidence.outsideSweep) add(index)
  })
}

/** Ones within `marginMm` of the mask, where the registration puts it, on a lattice of cubes. Null for an empty mask. */
export function grownMask(mask: Volume, marginMm: number, usToMri: Transform, lattice: Grid): Volume | null {
  const bounds = occupiedBounds(mask, (value) => value > 0)
  if (!bounds) return null
  const mriToUs = pointMapper(invertTransform(usToMri))
  // Corners, edge centres and face centres, since a non-linear registration bends the box.
  const outline = Array.from({ length: 27 }, (_, n) => {
    const voxel = perAxis(
      (axis) =>
        bounds.low[axis] - 0.5 + ((bounds.high[axis] - bounds.low[axis] + 1) * (Math.floor(n / 3 ** axis) % 3)) / 2,
    )
    return mriToUs(applyToPoint(mask.voxelToRas, voxel))
  })
  const margin = marginMm / spacingMm(lattice)[0]
  const grid = gridAround(outline, lattice.voxelToRas, Math.ceil(margin) + 2)
  const target = { ...grid, voxels: new Float32Array(voxelCount(grid)) }
  resampleSlices({ source: mask, target, targetToSource: usToMri, interpolation: 'nearest' })
  const squared = squaredDistances(
    grid,
    target.voxels.map((value) => (value > 0 ? 0 : Infinity)),
    Math.floor(margin),
  )
  return { ...grid, voxels: squared.map((distance) => Number(distance <= margin ** 2 + 1e-6)) }
}

/** The mask grown by its margin. The part beyond the sweep counts as lacking evidence. */
export function maskCoverage(map: ErrorMap, mask: Volume, marginMm: number, usToMri: Transform): Coverage {
  const grown = grownMask(mask, marginMm, usToMri, map)
  if (!grown) return tally(map, () => {})
  const [left, top, near] = rasToVoxel(map, rasOfIndex(grown, 0)).map(Math.round)
  return tally(map, (add) => {
    for (let index = 0; index < grown.voxels.length; index++) {
      if (grown.voxels[index] === 0) continue
      const [i, j, k] = voxelOfIndex(grown, index)
      add(indexOfVoxel(map, [i + left, j + top, k + near]))
    }
  })
}

/** Spreads squared distances, in voxels, by up to `reach` along each axis in turn. */
function squaredDistances({ size }: Grid, seeds: Float32Array, reach: number): Float32Array {
  let distances = seeds
  let stride = 1
  for (const count of size) {
    const next = distances.slice()
    for (let index = 0; index < next.length; index++) {
      if (distances[index] === Infinity) continue
      const at = Math.floor(index / stride) % count
      for (let step = Math.max(-reach, -at); step <= Math.min(reach, count - 1 - at); step++) {
        next[index + step * stride] = Math.min(next[index + step * stride], distances[index] + step * step)
      }
    }
    distances = next
    stride *= count
  }
  return distances
}
