import {
  applyToVector,
  chain,
  IDENTITY,
  rotation,
  scaling,
  translation,
  type Affine,
} from '../../../core/geometry/affine.ts'
import { length, scale, subtract, vectorAt, type Vec3 } from '../../../core/geometry/vec3.ts'

type Numbers = ArrayLike<number>

/** One of ITK's linear transforms: x ↦ linear (x − centre) + centre + shift. */
interface LinearType {
  readonly parameters: number
  /** The counts of fixed parameters that versions of ITK write. */
  readonly fixed: readonly number[]
  readonly linear: (p: Numbers, fixed: Numbers) => Affine
  /** Where the shift begins among the parameters, if there is one. */
  readonly shiftAt?: number
}

const three = (p: Numbers, at: number): Vec3 => [p[at], p[at + 1], p[at + 2]]

export const matrixAt = (p: Numbers, at = 0): Affine => [0, 3, 6].flatMap((row) => [...three(p, at + row), 0])

function euler(p: Numbers, fixed: Numbers): Affine {
  const [x, y, z] = [rotation([p[0], 0, 0]), rotation([0, p[1], 0]), rotation([0, 0, p[2]])]
  return fixed[3] ? chain(x, y, z) : chain(y, x, z)
}

function quaternion(axis: Vec3, w: number): Affine {
  const sine = length(axis)
  return rotation(scale(axis, sine === 0 ? 0 : (2 * Math.atan2(sine, w)) / sine))
}

const versor = (p: Numbers): Affine => quaternion(three(p, 0), Math.sqrt(Math.max(0, 1 - length(three(p, 0)) ** 2)))

/** ITK adds these scales and skews to the rotation's entries, where one would expect a product. */
function versorPlus(p: Numbers, [xy, xz, yx, yz, zx, zy]: number[]): Affine {
  const added = [p[6] - 1, xy, xz, 0, yx, p[7] - 1, yz, 0, zx, zy, p[8] - 1, 0]
  return versor(p).map((entry, at) => entry + added[at])
}

const MATRIX: LinearType = { parameters: 12, fixed: [3], linear: (p) => matrixAt(p), shiftAt: 9 }
const VERSOR = { fixed: [3], shiftAt: 3 }

export const LINEAR_TYPES = new Map<string, LinearType>([
  ['IdentityTransform', { parameters: 0, fixed: [0], linear: () => IDENTITY }],
  ['TranslationTransform', { parameters: 3, fixed: [0], linear: () => IDENTITY, shiftAt: 0 }],
  ['ScaleTransform', { parameters: 3, fixed: [3], linear: (p) => scaling(three(p, 0)) }],
  ['AffineTransform', MATRIX],
  ['MatrixOffsetTransformBase', MATRIX],
  ['Rigid3DTransform', MATRIX],
  ['FixedCenterOfRotationAffineTransform', MATRIX],
  ['Euler3DTransform', { parameters: 6, fixed: [3, 4], linear: euler, shiftAt: 3 }],
  ['QuaternionRigidTransform', { parameters: 7, fixed: [3], linear: (p) => quaternion(three(p, 0), p[3]), shiftAt: 4 }],
  ['VersorTransform', { parameters: 3, fixed: [3], linear: versor }],
  ['VersorRigid3DTransform', { ...VERSOR, parameters: 6, linear: versor }],
  ['Similarity3DTransform', { ...VERSOR, parameters: 7, linear: (p) => chain(scaling([p[6], p[6], p[6]]), versor(p)) }],
  ['ScaleVersor3DTransform', { ...VERSOR, parameters: 9, linear: (p) => versorPlus(p, [0, 0, 0, 0, 0, 0]) }],
  ['ScaleSkewVersor3DTransform', { ...VERSOR, parameters: 15, linear: (p) => versorPlus(p, Array.from(p).slice(9)) }],
  [
    'ComposeScaleSkewVersor3DTransform',
    {
      ...VERSOR,
      parameters: 12,
      linear: (p) => chain(matrixAt([1, p[9], p[10], 0, 1, p[11], 0, 0, 1]), scaling(three(p, 6)), versor(p)),
    },
  ],
])

/** In the file's own space, which is LPS. */
export function linearMatrix({ linear, shiftAt }: LinearType, parameters: Numbers, fixed: Numbers): Affine {
  const centre: Vec3 = fixed.length === 0 ? [0, 0, 0] : vectorAt(fixed, 0)
  const matrix = linear(parameters, fixed)
  const shift = translation(shiftAt === undefined ? [0, 0, 0] : three(parameters, shiftAt))
  return chain(matrix, translation(subtract(centre, applyToVector(matrix, centre))), shift)
}
