import { mean, median } from 'simple-statistics'
import { runKernel, type Workspace } from '../compute/workspace.ts'
import type { Vec3 } from '../geometry/vec3.ts'
import type { Image } from './images.ts'

/** The layout of `kernels/descriptors.ts`. */
export const DESCRIPTOR_LENGTH = 24
export const DESCRIPTOR_BYTES = 2 * DESCRIPTOR_LENGTH
/** Voxels this near the faces of an image's box get no descriptor. Its rows must be a multiple of this long, too. */
export const BORDER = 4
const [DIFFERENCE_PLANES, COVERAGE_PLANE, SMOOTHED_PLANE, PLANES] = [6, 6, 7, 9]
const SCRATCH_BYTES = 192

// Contrast below these multiples of its median is taken for noise, and fades from the descriptor.
const DIFFERENCE_FLOOR = 0.4
const RIDGE_FLOOR = 3

/** A box of descriptors, each the sum over `step`³ voxels of 1 mm. Zero means no data. */
export interface Descriptors {
  readonly size: Vec3
  readonly step: 1 | 2
  readonly values: Int16Array
}

export function emptyDescriptors([nx, ny, nz]: Vec3, step: 1 | 2, { heap }: Workspace): Descriptors {
  const size: Vec3 = [nx / step, ny / step, nz / step]
  return { size, step, values: heap.allocate(Int16Array, DESCRIPTOR_LENGTH * size[0] * size[1] * size[2]) }
}

/** The squared difference and curvature under which contrast fades from a descriptor. */
export type Floors = readonly [number, number]

/**
 * Describes an image into the box, from voxel `start` on, and returns the floors that it used. Unless they are given,
 * they are gauged at `probes`, voxels of the image under the sweep, so that how far an MRI reaches beyond it makes no
 * difference.
 */
export function describe(
  image: Image,
  noise: { readonly probes: readonly Vec3[] } | { readonly floors: Floors | null },
  into: Descriptors,
  start: Vec3,
  workspace: Workspace,
): Promise<Floors | null> {
  const { heap } = workspace
  const { size, step, values } = into
  const slices = image.size[2] / step
  return heap.scoped(async () => {
    const planes = heap.reserve(Float32Array, PLANES * image.voxels.length)
    await runKernel(workspace, 'smoothSlices', image.size[2], image.voxels, planes, ...image.size)
    const floors = 'floors' in noise ? noise.floors : noiseFloors(image, planes, noise.probes)
    if (!floors) return null
    const first = values.byteOffset + (DESCRIPTOR_BYTES * (start[0] + size[0] * (start[1] + size[1] * start[2]))) / step
    const target = [first, DESCRIPTOR_BYTES * size[0], DESCRIPTOR_BYTES * size[0] * size[1], step - 1]
    const scratch = heap.allocate(Uint8Array, SCRATCH_BYTES * slices)
    await runKernel(
      workspace,
      'describeSlices',
      slices,
      image.voxels,
      planes,
      ...image.size,
      ...target,
      scratch,
      ...floors,
    )
    return floors
  })
}

/** Null when the probes find no contrast at all. */
function noiseFloors({ size, voxels }: Image, planes: Float32Array, probes: readonly Vec3[]): Floors | null {
  const [row, slice] = [size[0], size[0] * size[1]]
  const differences: number[] = []
  const ridges: number[] = []
  for (const probe of probes) {
    if (probe.some((voxel, axis) => voxel < BORDER || voxel >= size[axis] - BORDER)) continue
    const at = probe[0] + row * probe[1] + slice * probe[2]
    if (planes[at + COVERAGE_PLANE * voxels.length] < 0.99) continue
    let difference = 0
    for (let plane = 0; plane < DIFFERENCE_PLANES; plane++) difference += planes[at + plane * voxels.length]
    differences.push(difference / DIFFERENCE_PLANES)
    const centre = at + SMOOTHED_PLANE * voxels.length
    let laplacian = -6 * planes[centre]
    for (const stride of [1, row, slice]) laplacian += planes[centre - stride] + planes[centre + stride]
    ridges.push(laplacian ** 2)
  }
  if (!differences.some((difference) => difference > 0)) return null
  // The median of a noise-free image is zero.
  const typical = (energies: number[]): number => Math.max(median(energies), mean(energies) / 100)
  return [DIFFERENCE_FLOOR * typical(differences), RIDGE_FLOOR * typical(ridges)]
}
