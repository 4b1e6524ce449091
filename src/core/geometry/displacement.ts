import { applyToPoint, invertAffine } from './affine.ts'
import type { Vec3 } from './vec3.ts'
import type { VectorField } from './volume.ts'

/** Moves a point by a vector interpolated from a grid. With `bspline` the vectors are cubic B-spline coefficients. */
export interface Displacement {
  readonly field: VectorField
  readonly interpolation: 'linear' | 'bspline'
}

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

// `inset` is how far inside the outer nodes the displacement is defined. As in ITK, it is zero beyond that.
const INTERPOLATIONS = {
  linear: { basis: linearBasis, taps: 2, inset: -0.5 },
  bspline: { basis: bsplineBasis, taps: 4, inset: 1 },
}

export function displacementSampler({ field, interpolation }: Displacement): (point: Vec3) => Vec3 {
  const { basis, taps, inset } = INTERPOLATIONS[interpolation]
  const rasToNode = invertAffine(field.voxelToRas)
  const { vectors } = field
  const [nx, ny, nz] = field.size
  const [wx, wy, wz] = [new Float64Array(taps), new Float64Array(taps), new Float64Array(taps)]
  const inside = (coordinate: number, size: number): boolean => coordinate >= inset && coordinate <= size - 1 - inset
  const clamp = (node: number, size: number): number => Math.min(size - 1, Math.max(0, node))
  return (point) => {
    const node = applyToPoint(rasToNode, point)
    if (!inside(node[0], nx) || !inside(node[1], ny) || !inside(node[2], nz)) return [0, 0, 0]
    const i0 = basis(node[0], wx)
    const j0 = basis(node[1], wy)
    const k0 = basis(node[2], wz)
    let x = 0
    let y = 0
    let z = 0
    for (let k = 0; k < taps; k++) {
      for (let j = 0; j < taps; j++) {
        const row = nx * (clamp(j0 + j, ny) + ny * clamp(k0 + k, nz))
        for (let i = 0; i < taps; i++) {
          const weight = wx[i] * wy[j] * wz[k]
          const at = 3 * (row + clamp(i0 + i, nx))
          x += weight * vectors[at]
          y += weight * vectors[at + 1]
          z += weight * vectors[at + 2]
        }
      }
    }
    return [x, y, z]
  }
}
