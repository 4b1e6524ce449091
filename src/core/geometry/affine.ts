import { add, cross, dot, length, perAxis, scale, subtract, type Vec3 } from './vec3.ts'

/** The top three rows of a 4x4 matrix, row by row. The last row is always 0 0 0 1. */
export type Affine = readonly number[]

export const IDENTITY: Affine = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0]

/** Its own inverse, so it also takes LPS to RAS. */
export const RAS_TO_LPS: Affine = [-1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1, 0]

export function fromColumns(x: Vec3, y: Vec3, z: Vec3, origin: Vec3): Affine {
  return [x[0], y[0], z[0], origin[0], x[1], y[1], z[1], origin[1], x[2], y[2], z[2], origin[2]]
}

/** Columns 0 to 2 are the axes and column 3 is the origin. */
export function column(m: Affine, index: number): Vec3 {
  return [m[index], m[4 + index], m[8 + index]]
}

export function toRows(m: Affine): number[][] {
  return [m.slice(0, 4), m.slice(4, 8), m.slice(8, 12), [0, 0, 0, 1]]
}

export function applyToVector(m: Affine, [x, y, z]: Vec3): Vec3 {
  return [m[0] * x + m[1] * y + m[2] * z, m[4] * x + m[5] * y + m[6] * z, m[8] * x + m[9] * y + m[10] * z]
}

export function applyToPoint(m: Affine, point: Vec3): Vec3 {
  return add(applyToVector(m, point), column(m, 3))
}

/** The steps in the order that a point passes through them: `chain(aToB, bToC)` is `aToC`. */
export function chain(...steps: Affine[]): Affine {
  return steps.reduce((first, next) => {
    const axis = (index: number): Vec3 => applyToVector(next, column(first, index))
    return fromColumns(axis(0), axis(1), axis(2), applyToPoint(next, column(first, 3)))
  })
}

export function determinant(m: Affine): number {
  return dot(column(m, 0), cross(column(m, 1), column(m, 2)))
}

export function invertAffine(m: Affine): Affine {
  const reciprocal = 1 / determinant(m)
  return [0, 1, 2].flatMap((axis) => {
    const row = scale(cross(column(m, (axis + 1) % 3), column(m, (axis + 2) % 3)), reciprocal)
    return [...row, -dot(row, column(m, 3))]
  })
}

export function translation(offset: Vec3): Affine {
  return fromColumns([1, 0, 0], [0, 1, 0], [0, 0, 1], offset)
}

export function scaling([x, y, z]: Vec3): Affine {
  return fromColumns([x, 0, 0], [0, y, 0], [0, 0, z], [0, 0, 0])
}

/** A right-handed turn about `centre`. The vector's direction is the axis and its length the angle in radians. */
export function rotation(rotationVector: Vec3, centre: Vec3 = [0, 0, 0]): Affine {
  const angle = length(rotationVector)
  if (angle === 0) return IDENTITY
  const axis = scale(rotationVector, 1 / angle)
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
  const turn = (v: Vec3): Vec3 => {
    const across = cross(axis, v)
    return perAxis((i) => v[i] * cos + across[i] * sin + axis[i] * dot(axis, v) * (1 - cos))
  }
  return fromColumns(turn([1, 0, 0]), turn([0, 1, 0]), turn([0, 0, 1]), subtract(centre, turn(centre)))
}

/** The angle, in radians, of a rigid matrix. */
export function rotationAngle(rigid: Affine): number {
  return Math.acos(Math.min(1, Math.max(-1, (rigid[0] + rigid[5] + rigid[10] - 1) / 2)))
}

export const radians = (angle: number): number => (angle * Math.PI) / 180
