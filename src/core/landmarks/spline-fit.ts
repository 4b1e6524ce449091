import { inverse, Matrix } from 'ml-matrix'
import { applyToPoint, chain, IDENTITY, invertAffine, scaling, type Affine } from '../geometry/affine.ts'
import { bsplineBasis } from '../geometry/displacement.ts'
import { gridAround, rasToVoxel, voxelCount, type Grid } from '../geometry/grid.ts'
import { mappedVoxels, smallestJacobian } from '../geometry/jacobian.ts'
import { fitRigid } from '../geometry/rigid-fit.ts'
import { affineTransform, chainTransforms, type Transform } from '../geometry/transform.ts'
import { subtract, type Vec3 } from '../geometry/vec3.ts'

const NODE_SPACING_MM = 3
/**
 * The coefficients' prior is a sum of bumps, each with a reach in nodes and a variance in proportion to it. Near a
 * landmark that acts like a thin-plate spline, which doesn't ring; beyond the longest reach it is exactly zero.
 */
const REACHES = [1, 2, 4, 8]
/** Keeps coincident landmarks solvable, at a residual far below a micrometre for all others. */
const RIDGE = 1e-9
/** Coefficients are rounded to this many a millimetre, which keeps transform files short. */
const COEFFICIENT_STEPS_PER_MM = 1e4
const JACOBIAN_SAMPLES_PER_NODE = 3

export interface SplineFit {
  /** A cubic B-spline, then a rigid motion. */
  readonly fromTo: Transform
  readonly smallestJacobian: number
}

/**
 * Takes every point of `from` to its partner: rigidly as far as that goes, and the rest by the smoothest cubic B-spline,
 * which fades to nothing about 30 mm from the landmarks. The lattice follows `axes`, a rotation.
 */
export function fitSpline(from: readonly Vec3[], to: readonly Vec3[], axes: Affine = IDENTITY): SplineFit {
  const rigid = fitRigid(from, to)
  const { lattice, influences, precision } = splineSystem(from, axes)
  const amounts = precision.mmul(remainders(from, to, rigid))
  const vectors = new Float64Array(3 * voxelCount(lattice))
  influences.forEach(({ bumps }, n) => bumps.forEach((bump) => addBump(vectors, bump, amounts.getRow(n))))
  for (let at = 0; at < vectors.length; at++)
    vectors[at] = Math.round(vectors[at] * COEFFICIENT_STEPS_PER_MM) / COEFFICIENT_STEPS_PER_MM
  const spline: Transform = { kind: 'displacement', interpolation: 'bspline', field: { ...lattice, vectors } }

  // Only the narrowest bumps are steep, so a fold can only be near the landmarks.
  const step = NODE_SPACING_MM / JACOBIAN_SAMPLES_PER_NODE
  const near = gridAround(from, chain(scaling([step, step, step]), axes), 2 * JACOBIAN_SAMPLES_PER_NODE)
  return {
    fromTo: chainTransforms(spline, affineTransform(rigid)),
    smallestJacobian: smallestJacobian(near, mappedVoxels(near, spline)),
  }
}

/** By how much `fitSpline` misses each point when it is fitted to all the others. One inverse serves every point. */
export function splineLeaveOneOutMm(from: readonly Vec3[], to: readonly Vec3[], axes: Affine = IDENTITY): number[] {
  const { precision } = splineSystem(from, axes)
  return from.map((_, n) => {
    const rigid = fitRigid(from.toSpliced(n, 1), to.toSpliced(n, 1))
    const miss = precision.getRowVector(n).mmul(remainders(from, to, rigid))
    return miss.norm('frobenius') / precision.get(n, n)
  })
}

/** What the spline must add to each point so that the rigid motion then lands it on its partner. */
function remainders(from: readonly Vec3[], to: readonly Vec3[], rigid: Affine): Matrix {
  const back = invertAffine(rigid)
  return new Matrix(from.map((point, n) => [...subtract(applyToPoint(back, to[n]), point)]))
}

/** A separable function on the lattice: its profile along each axis. */
type Profiles = readonly Float64Array[]

interface Influence {
  /** The four nodes that the landmark lies between along each axis, and their B-spline weights. */
  readonly taps: readonly { first: number; weights: Float64Array }[]
  /** The prior's covariance between the landmark and every node, as one term for each reach. */
  readonly bumps: readonly Profiles[]
}

function splineSystem(
  points: readonly Vec3[],
  axes: Affine,
): { lattice: Grid; influences: Influence[]; precision: Matrix } {
  const nodeToRas = chain(scaling([NODE_SPACING_MM, NODE_SPACING_MM, NODE_SPACING_MM]), axes)
  // The bumps end before the outer cells, so the spline meets the identity smoothly where ITK cuts it off.
  const lattice = gridAround(points, nodeToRas, Math.max(...REACHES) + 3)
  const influences = points.map((point) => influenceOf(rasToVoxel(lattice, point), lattice.size))
  const covariances = influences.map(({ taps }) =>
    influences.map(({ bumps }) => bumps.reduce((sum, bump) => sum + valueAt(bump, taps), 0)),
  )
  return { lattice, influences, precision: inverse(Matrix.eye(points.length).mul(RIDGE).add(covariances)) }
}

function influenceOf(node: Vec3, size: Vec3): Influence {
  const taps = node.map((coordinate) => {
    const weights = new Float64Array(4)
    return { first: bsplineBasis(coordinate, weights), weights }
  })
  const bumps = REACHES.map((reach) =>
    taps.map(({ first, weights }, axis) =>
      Float64Array.from(
        { length: size[axis] },
        (_, at) =>
          Math.cbrt(reach) * weights.reduce((sum, w, tap) => sum + w * wendland((at - first - tap) / reach), 0),
      ),
    ),
  )
  return { taps, bumps }
}

/** Wendland's positive definite bump for one dimension. */
function wendland(offset: number): number {
  const distance = Math.abs(offset)
  return distance >= 1 ? 0 : (1 - distance) ** 3 * (3 * distance + 1)
}

function valueAt(bump: Profiles, taps: Influence['taps']): number {
  return taps.reduce(
    (product, { first, weights }, axis) =>
      product * weights.reduce((sum, w, tap) => sum + w * bump[axis][first + tap], 0),
    1,
  )
}

function addBump(vectors: Float64Array, [x, y, z]: Profiles, amount: readonly number[]): void {
  for (let k = 0; k < z.length; k++) {
    for (let j = 0; j < y.length; j++) {
      const across = y[j] * z[k]
      if (across === 0) continue
      for (let i = 0, at = 3 * x.length * (j + y.length * k); i < x.length; i++, at += 3) {
        const weight = across * x[i]
        vectors[at] += weight * amount[0]
        vectors[at + 1] += weight * amount[1]
        vectors[at + 2] += weight * amount[2]
      }
    }
  }
}
