import { Matrix, SingularValueDecomposition } from 'ml-matrix'
import { chain, translation, type Affine } from '../geometry/affine.ts'
import { centroid, scale, subtract, type Vec3 } from '../geometry/vec3.ts'

function centred(points: readonly Vec3[]): Matrix {
  const centre = centroid(points)
  return new Matrix(points.map((point) => [...subtract(point, centre)]))
}

/** The standard deviation of points along their three principal axes, largest first. */
export function principalSpreadsMm(points: readonly Vec3[]): number[] {
  return new SingularValueDecomposition(centred(points)).diagonal.map((value) => value / Math.sqrt(points.length))
}

/** The affine map that takes `from` closest to `to` in least squares. */
export function fitAffine(from: readonly Vec3[], to: readonly Vec3[]): Affine {
  const linear = new SingularValueDecomposition(centred(from)).solve(centred(to))
  const toCentre = centroid(to)
  const rows = [0, 1, 2].flatMap((axis) => [...linear.getColumn(axis), toCentre[axis]])
  return chain(translation(scale(centroid(from), -1)), rows)
}
