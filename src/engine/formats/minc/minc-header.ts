import { fromColumns } from '../../../core/geometry/affine.ts'
import { add, normalise, perAxis, scale, vectorAt, type Vec3 } from '../../../core/geometry/vec3.ts'
import { InputError } from '../../../core/job/input-error.ts'
import { millimetresIn } from '../units.ts'
import { checkGrid, seriesOfVolumes, singleSlice, type ImageFile } from '../volumes/image-file.ts'
import { UNSCALED, type Scaling } from '../volumes/real-values.ts'
import { bytesPerSample, type SampleType } from '../volumes/sample-types.ts'

export type Attributes = Partial<Record<string, string | number[]>>

/** What MINC1 and MINC2 both say, in their different containers. */
export interface MincHeader {
  /** The image's dimensions, slowest first. */
  readonly dimensions: readonly { readonly name: string; readonly length: number; readonly attributes: Attributes }[]
  readonly type: SampleType
  readonly attributes: Attributes
}

/** `image-min` or `image-max`: the real value at one end of the valid range, for the whole image or for each slice. */
export interface RealBound {
  readonly dimensions: readonly string[]
  readonly values: readonly number[]
}

export const SPATIAL_DIMENSIONS = ['xspace', 'yspace', 'zspace']
export const VECTOR_DIMENSION = 'vector_dimension'
export const MAX_REAL_BOUNDS = 2 ** 24

const textOf = (value: Attributes[string]): string => (typeof value === 'string' ? value : '')
const numberOf = (value: Attributes[string], absent: number): number => (value === undefined ? absent : Number(value))

export function mincLayout({ dimensions, attributes }: MincHeader): Omit<ImageFile, 'format' | 'read'> {
  if (textOf(attributes.complete).startsWith('false'))
    throw new InputError('The file is marked incomplete: the program that wrote it did not finish. Export it again.')
  const spatial = dimensions.filter(({ name }) => SPATIAL_DIMENSIONS.includes(name)).toReversed()
  const others = dimensions.filter(({ name, length }) => !SPATIAL_DIMENSIONS.includes(name) && length !== 1)
  const varying = dimensions.filter(({ length }) => length !== 1)
  const isField =
    others.length === 1 &&
    others[0].name === VECTOR_DIMENSION &&
    others[0].length === 3 &&
    [varying[0], varying.at(-1)].includes(others[0])
  if (others.length > 0 && !isField) throw seriesOfVolumes(others.reduce((frames, { length }) => frames * length, 1))
  if (spatial.length !== 3) throw singleSlice()

  const axes = spatial.map(axisOf)
  const origin = axes.reduce<Vec3>((sum, { start }) => add(sum, start), [0, 0, 0])
  const grid = {
    size: perAxis((axis) => spatial[axis].length),
    voxelToRas: fromColumns(axes[0].step, axes[1].step, axes[2].step, origin),
  }
  checkGrid(grid, isField ? 3 : 1)
  const defaulted = spatial.some(({ attributes }) => !attributes.step || !attributes.start)
  return {
    ...grid,
    vectors: isField ? { planar: varying[0] === others[0], units: 'ras-mm' } : undefined,
    warnings: defaulted ? ["It leaves out an axis's step or start, so MINC's defaults of 1 mm and 0 are used."] : [],
  }
}

/** `start` is measured along the axis's own direction, not along the world's. */
function axisOf({ name, attributes }: MincHeader['dimensions'][number]): { step: Vec3; start: Vec3 } {
  if (textOf(attributes.spacing).startsWith('irregular'))
    throw new InputError(`Its slices are irregularly spaced along ${name}. Resample it, with mincresample for one.`)
  const cosines = attributes.direction_cosines
  const direction = Array.isArray(cosines)
    ? normalise(vectorAt(cosines, 0))
    : perAxis((axis) => Number(SPATIAL_DIMENSIONS[axis] === name))
  const unit = millimetresIn(textOf(attributes.units))
  return {
    step: scale(direction, unit * numberOf(attributes.step, 1)),
    start: scale(direction, unit * numberOf(attributes.start, 0)),
  }
}

export function integerRange(type: SampleType): [number, number] {
  const levels = 2 ** (8 * bytesPerSample(type))
  return type.startsWith('u') ? [0, levels - 1] : [-levels / 2, levels / 2 - 1]
}

/** Integers map from their valid range to the real range. Floats are real as they stand. */
export function mincScaling(header: MincHeader, minimum: RealBound | null, maximum: RealBound | null): Scaling {
  if (header.type.startsWith('float')) return UNSCALED
  const { valid_range: range, valid_min: validMin, valid_max: validMax } = header.attributes
  const [typeMin, typeMax] = integerRange(header.type)
  const ends = Array.isArray(range) ? range : [numberOf(validMin, typeMin), numberOf(validMax, typeMax)]
  const [low, high] = [Math.min(ends[0], ends[1]), Math.max(ends[0], ends[1])]
  const [minima, maxima] = [perRun(header, minimum) ?? [0], perRun(header, maximum) ?? [1]]
  if (minima.length !== maxima.length) throw new InputError(MISMATCHED_BOUNDS)
  return minima.map((real, run) => {
    const slope = high === low ? 0 : (maxima[run] - real) / (high - low)
    return { slope, intercept: real - low * slope }
  })
}

const MISMATCHED_BOUNDS = "Its image-min and image-max do not follow the image's slices. Export the file again."

/** A bound may only vary along the image's slowest dimensions. */
function perRun({ dimensions }: MincHeader, bound: RealBound | null): readonly number[] | undefined {
  if (!bound || bound.values.length === 1) return bound?.values
  const leading = dimensions.slice(0, bound.dimensions.length)
  const runs = leading.reduce((count, { length }) => count * length, 1)
  if (leading.map(({ name }) => name).join() !== bound.dimensions.join() || runs !== bound.values.length)
    throw new InputError(MISMATCHED_BOUNDS)
  return bound.values
}
