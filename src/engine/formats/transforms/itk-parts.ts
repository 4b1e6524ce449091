import { chain, scaling, translation } from '../../../core/geometry/affine.ts'
import { voxelCount } from '../../../core/geometry/grid.ts'
import { chainTransforms, invertTransform, type Transform } from '../../../core/geometry/transform.ts'
import { vectorAt } from '../../../core/geometry/vec3.ts'
import { InputError } from '../../../core/job/input-error.ts'
import { MAX_COORDINATE_MM } from '../limits.ts'
import { flipMapping, flipVectorsInPlace, flipWorld } from '../lps.ts'
import { quoted } from '../numbers.ts'
import { transposed } from '../transposed.ts'
import { checkGrid } from '../volumes/image-file.ts'
import { LINEAR_TYPES, linearMatrix, matrixAt } from './itk-linear.ts'
import { checkedAffine, IMPOSSIBLE_VECTORS } from './stored-transform.ts'

/** One entry of an ITK transform file, whether text, HDF5 or MATLAB. */
export interface ItkPart {
  /** Such as `AffineTransform_double_3_3`. */
  readonly type: string
  readonly parameters?: ArrayLike<number>
  readonly fixed?: ArrayLike<number>
}

/** Size, origin, spacing and direction. */
const GRID_PARAMETERS = 18
/** The inverses are 3D Slicer's. */
const WARP = /^(Inverse)?(?:(BSpline(?:Deformable)?)|(?:\w+SmoothingOnUpdate)?DisplacementField)Transform$/

export function transformOfParts(parts: readonly ItkPart[]): Transform {
  const isComposite = parts.length > 0 && className(parts[0]) === 'CompositeTransform'
  const steps = parts.slice(isComposite ? 1 : 0)
  if (steps.length === 0) throw new InputError('It holds no transform: it is empty or truncated. Export it again.')
  if (steps.length > 1 && !isComposite)
    throw new InputError(
      `It lists ${steps.length} transforms without saying how they combine. Save them as a CompositeTransform.`,
    )
  // ITK applies the last part of a composite first.
  const transforms = steps.map(transformOfPart).toReversed()
  return transforms.length === 1 ? transforms[0] : chainTransforms(...transforms)
}

function className({ type }: ItkPart): string {
  const [, name, from, to] = /^(\w+?)_(?:double|float)_(\d)_(\d)$/.exec(type) ?? []
  if (name && (from !== '3' || to !== '3'))
    throw new InputError(`This is a ${from}D transform. Give a registration in three dimensions.`)
  return name ?? type
}

function transformOfPart(part: ItkPart): Transform {
  const name = className(part)
  const linear = LINEAR_TYPES.get(name)
  if (linear) {
    const parameters = counted(part.parameters, [linear.parameters], 'Parameters', name)
    return checkedAffine(
      flipMapping(linearMatrix(linear, parameters, counted(part.fixed, linear.fixed, 'FixedParameters', name))),
    )
  }
  const warp = WARP.exec(name)
  if (!warp)
    throw new InputError(`Its type, ${quoted(part.type)}, is not supported. Export it as a displacement field.`)
  const [, inverse, bspline] = warp
  const fixed = counted(part.fixed, [GRID_PARAMETERS], 'FixedParameters', name)
  const voxelToLps = chain(scaling(vectorAt(fixed, 2)), matrixAt(fixed, 9), translation(vectorAt(fixed, 1)))
  const grid = { size: vectorAt(fixed, 0), voxelToRas: flipWorld(voxelToLps) }
  checkGrid(grid, 3)
  const parameters = counted(part.parameters, [3 * voxelCount(grid)], 'Parameters', name)
  const interleaved =
    parameters instanceof Float32Array || parameters instanceof Float64Array
      ? parameters
      : Float64Array.from(parameters)
  const vectors = flipVectorsInPlace(bspline ? transposed(parameters, 3) : interleaved)
  if (!vectors.every((component) => Math.abs(component) < MAX_COORDINATE_MM)) throw new InputError(IMPOSSIBLE_VECTORS)
  const transform: Transform = {
    kind: 'displacement',
    interpolation: bspline ? 'bspline' : 'linear',
    field: { ...grid, vectors },
  }
  return inverse ? invertTransform(transform) : transform
}

function counted(
  numbers: ArrayLike<number> = [],
  counts: readonly number[],
  what: string,
  name: string,
): ArrayLike<number> {
  if (counts.includes(numbers.length)) return numbers
  throw new InputError(
    `Its ${name} needs ${counts[0]} ${what} but has ${numbers.length}. The file is truncated or damaged: export it again.`,
  )
}
