import { EigenvalueDecomposition } from 'ml-matrix'
import { chain, rotation, translation, type Affine } from './affine.ts'
import { add, length, scale, subtract, type Vec3 } from './vec3.ts'

/** The rigid motion that takes `from` closest to `to` in weighted least squares (Horn's quaternion method). */
export function fitRigid(
  from: readonly Vec3[],
  to: readonly Vec3[],
  weights: readonly number[] = from.map(() => 1),
): Affine {
  const total = weights.reduce((sum, weight) => sum + weight, 0)
  const centre = (points: readonly Vec3[]): Vec3 =>
    points.reduce((sum, point, n) => add(sum, scale(point, weights[n] / total)), [0, 0, 0])
  const [fromCentre, toCentre] = [centre(from), centre(to)]
  const products = new Float64Array(9)
  from.forEach((point, n) => {
    const [a, b] = [subtract(point, fromCentre), subtract(to[n], toCentre)]
    for (let entry = 0; entry < 9; entry++) products[entry] += weights[n] * a[Math.floor(entry / 3)] * b[entry % 3]
  })
  const [xx, xy, xz, yx, yy, yz, zx, zy, zz] = products
  const { eigenvectorMatrix } = new EigenvalueDecomposition(
    [
      [xx + yy + zz, yz - zy, zx - xz, xy - yx],
      [yz - zy, xx - yy - zz, xy + yx, zx + xz],
      [zx - xz, xy + yx, yy - xx - zz, yz + zy],
      [xy - yx, zx + xz, yz + zy, zz - xx - yy],
    ],
    { assumeSymmetric: true },
  )
  // Eigenvalues ascend, so the last vector is the best quaternion.
  const [w, x, y, z] = eigenvectorMatrix.getColumn(3)
  const sine = length([x, y, z])
  const turn = scale([x, y, z], sine === 0 ? 0 : (2 * Math.atan2(sine, w)) / sine)
  return chain(rotation(turn, fromCentre), translation(subtract(toCentre, fromCentre)))
}
