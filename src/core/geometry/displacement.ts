import { applyToPoint, invertAffine } from './affine.ts'
import type { Grid } from './grid.ts'
import { perAxis, type Vec3 } from './vec3.ts'
import type { VectorField } from './volume.ts'

/** `linear` is ITK's displacement field, `bspline` takes the vectors as cubic coefficients, and `cubic` is MINC's grid. */
export const DISPLACEMENT_INTERPOLATIONS = ['linear', 'bspline', 'cubic'] as const

/** Moves a point by a vector interpolated from a grid. */
export interface Displacement {
  readonly field: VectorField
  readonly interpolation: (typeof DISPLACEMENT_INTERPOLATIONS)[number]
}

type Sampler = (point: Vec3) => Vec3

/** Writes the weights of the nodes around a grid coordinate, and returns the index of the first of them. */
type Basis = (coordinate: number, weights: Float64Array) => number

const linearBasis: Basis = (coordinate, weights) => {
  const first = Math.floor(coordinate)
  weights[1] = coordinate - first
  weights[0] = 1 - weights[1]
  return first
}

export const bsplineBasis: Basis = (coordinate, weights) => {
  const cell = Math.floor(coordinate)
  const t = coordinate - cell
  const u = 1 - t
  weights[0] = (u * u * u) / 6
  weights[1] = (4 + t * t * (3 * t - 6)) / 6
  weights[2] = (4 + u * u * (3 * u - 6)) / 6
  weights[3] = (t * t * t) / 6
  return cell - 1
}

const catmullRomBasis: Basis = (coordinate, weights) => {
  const cell = Math.floor(coordinate)
  const t = coordinate - cell
  const u = 1 - t
  weights[0] = (-t * u * u) / 2
  weights[1] = 1 + (t * t * (3 * t - 5)) / 2
  weights[2] = 1 + (u * u * (3 * u - 5)) / 2
  weights[3] = (-u * t * t) / 2
  return cell - 1
}

// `inset` is how far inside the outer nodes the displacement is defined. As in ITK and MINC, it is zero beyond that.
const INTERPOLATIONS = {
  linear: { inset: -0.5, nodeSampler: (field: VectorField) => weightedSum(field, linearBasis, 2) },
  bspline: { inset: 1, nodeSampler: (field: VectorField) => weightedSum(field, bsplineBasis, 4) },
  cubic: { inset: -0.5, nodeSampler: mincSampler },
}

function isInside({ size }: Grid, node: Vec3, inset: number): boolean {
  const within = (axis: number): boolean => node[axis] >= inset && node[axis] <= size[axis] - 1 - inset
  return within(0) && within(1) && within(2)
}

export function displacementSampler({ field, interpolation }: Displacement): Sampler {
  const { inset, nodeSampler } = INTERPOLATIONS[interpolation]
  const [rasToNode, sample] = [invertAffine(field.voxelToRas), nodeSampler(field)]
  return (point) => {
    const node = applyToPoint(rasToNode, point)
    return isInside(field, node, inset) ? sample(node) : [0, 0, 0]
  }
}

/** The displacement without the jump at its edge: beyond it, `at` gives the edge's vector. */
export function extendedDisplacement({ field, interpolation }: Displacement): {
  at: Sampler
  isDefinedAt: (point: Vec3) => boolean
} {
  const { inset, nodeSampler } = INTERPOLATIONS[interpolation]
  const [rasToNode, sample] = [invertAffine(field.voxelToRas), nodeSampler(field)]
  return {
    at: (point) => {
      const node = applyToPoint(rasToNode, point)
      return sample(perAxis((axis) => Math.min(field.size[axis] - 1 - inset, Math.max(inset, node[axis]))))
    },
    isDefinedAt: (point) => isInside(field, applyToPoint(rasToNode, point), inset),
  }
}

/** As in libminc: cubic where four nodes surround the point on every axis, else linear, else the nearest node. */
function mincSampler(field: VectorField): Sampler {
  const [cubic, linear] = [weightedSum(field, catmullRomBasis, 4), weightedSum(field, linearBasis, 2)]
  const { size } = field
  const clearsAlong = (axis: number, node: Vec3, margin: number): boolean =>
    size[axis] === 1 || (node[axis] >= margin && node[axis] <= size[axis] - 1 - margin)
  const clears = (node: Vec3, margin: number): boolean =>
    clearsAlong(0, node, margin) && clearsAlong(1, node, margin) && clearsAlong(2, node, margin)
  return (node) =>
    clears(node, 1) ? cubic(node) : linear(clears(node, 0) ? node : perAxis((axis) => Math.round(node[axis])))
}

function weightedSum({ vectors, size: [nx, ny, nz] }: VectorField, basis: Basis, taps: number): Sampler {
  const [wx, wy, wz] = [new Float64Array(taps), new Float64Array(taps), new Float64Array(taps)]
  const [ox, oy, oz] = [new Int32Array(taps), new Int32Array(taps), new Int32Array(taps)]
  const setOffsets = (offsets: Int32Array, first: number, size: number, stride: number): void => {
    for (let tap = 0; tap < taps; tap++) offsets[tap] = stride * Math.min(size - 1, Math.max(0, first + tap))
  }
  return (node) => {
    setOffsets(ox, basis(node[0], wx), nx, 3)
    setOffsets(oy, basis(node[1], wy), ny, 3 * nx)
    setOffsets(oz, basis(node[2], wz), nz, 3 * nx * ny)
    let x = 0
    let y = 0
    let z = 0
    for (let k = 0; k < taps; k++) {
      for (let j = 0; j < taps; j++) {
        const row = oy[j] + oz[k]
        const rowWeight = wy[j] * wz[k]
        for (let i = 0; i < taps; i++) {
          const weight = wx[i] * rowWeight
          const at = row + ox[i]
          x += weight * vectors[at]
          y += weight * vectors[at + 1]
          z += weight * vectors[at + 2]
        }
      }
    }
    return [x, y, z]
  }
}
