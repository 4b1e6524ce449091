import type { Task } from '../compute/compute.ts'
import { chain, invertAffine, scaling } from '../geometry/affine.ts'
import { rowMapper } from '../geometry/row-mapper.ts'
import { affineTransform, chainTransforms, type Transform } from '../geometry/transform.ts'
import { perAxis } from '../geometry/vec3.ts'
import { sampleLinear, type Volume } from '../geometry/volume.ts'

/** Voxels between the nodes at which the transform is evaluated. A brain bends too gently for more to matter. */
export const WARP_STEP = 3

/**
 * Resamples with NaN outside the source. Unlike `resampleTask`, it interpolates the transform between nodes, so an
 * inverted field costs little more than a matrix. Items are slabs of `WARP_STEP` slices.
 */
export const warpTask: Task<{ source: Volume; target: Volume<Float32Array>; targetToSource: Transform }> = {
  name: 'warp',
  run: ({ source, target, targetToSource }, start, end) => {
    const [nx, ny, nz] = target.size
    const size = perAxis((axis) => Math.floor((target.size[axis] - 1) / WARP_STEP) + 2)
    const nodes = { size, voxelToRas: chain(scaling([WARP_STEP, WARP_STEP, WARP_STEP]), target.voxelToRas) }
    const mapRow = rowMapper(nodes, chainTransforms(targetToSource, affineTransform(invertAffine(source.voxelToRas))))
    const rowLength = 3 * size[0]
    const nodePlane = (k: number): Float64Array => {
      const plane = new Float64Array(rowLength * size[1])
      for (let j = 0; j < size[1]; j++) plane.set(mapRow(j, k), rowLength * j)
      return plane
    }
    const [plane, row] = [new Float64Array(rowLength * size[1]), new Float64Array(rowLength)]
    let far = nodePlane(start)
    for (let slab = start; slab < end; slab++) {
      const near = far
      far = nodePlane(slab + 1)
      for (let k = slab * WARP_STEP; k < Math.min(nz, (slab + 1) * WARP_STEP); k++) {
        mix(plane, near, 0, far, 0, k / WARP_STEP - slab)
        for (let j = 0; j < ny; j++) {
          const node = Math.floor(j / WARP_STEP)
          mix(row, plane, rowLength * node, plane, rowLength * (node + 1), j / WARP_STEP - node)
          sampleAlong(row, source, target.voxels, nx * (j + ny * k), nx)
        }
      }
    }
  },
}

function mix(
  into: Float64Array,
  a: Float64Array,
  aStart: number,
  b: Float64Array,
  bStart: number,
  share: number,
): void {
  for (let n = 0; n < into.length; n++) into[n] = a[aStart + n] + share * (b[bStart + n] - a[aStart + n])
}

function sampleAlong(nodes: Float64Array, source: Volume, target: Float32Array, offset: number, count: number): void {
  for (let i = 0, at = 0; i < count; at += 3) {
    const dx = (nodes[at + 3] - nodes[at]) / WARP_STEP
    const dy = (nodes[at + 4] - nodes[at + 1]) / WARP_STEP
    const dz = (nodes[at + 5] - nodes[at + 2]) / WARP_STEP
    for (let step = 0; step < WARP_STEP && i < count; step++, i++) {
      target[offset + i] = sampleLinear(
        source,
        nodes[at] + step * dx,
        nodes[at + 1] + step * dy,
        nodes[at + 2] + step * dz,
        NaN,
      )
    }
  }
}
