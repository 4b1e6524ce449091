import type { Voxels } from '../../../core/geometry/volume.ts'
import { InputError } from '../../../core/job/input-error.ts'

export interface Axis {
  readonly length: number
  readonly stride: number
  readonly spacingMm?: number
}

/** A file's numbers, before it is known which axis is which. */
export interface StoredArray {
  /** In the order that the file lists them. */
  readonly axes: readonly Axis[]
  readonly values: Voxels
  /** From I to Q, where the file itself pairs them. */
  readonly quadrature?: number
  /** NumPy has no convention for the order of axes. */
  readonly isUnordered?: boolean
  /** PLUS's UltrasoundImageType and UltrasoundImageOrientation. */
  readonly plus?: { readonly type?: string; readonly orientation?: string }
  readonly columns?: readonly string[]
  readonly warnings?: readonly string[]
}

const MOST_VALUES = 500e6

export function countOf(lengths: readonly number[]): number {
  const count = lengths.reduce((product, length) => product * length, 1)
  if (count === 0 || lengths.length === 0) throw new InputError('It is empty. Export it again.')
  if (!lengths.every((length) => Number.isInteger(length) && length > 0))
    throw new InputError('The header gives an impossible size. The file is damaged: export it again.')
  if (count > MOST_VALUES)
    throw new InputError(`It is too large: the limit is ${MOST_VALUES / 1e6} million values. Export fewer frames.`)
  return count
}

/** The axes of an array whose first index changes fastest, with `width` numbers to an element. */
export function axesOf(lengths: readonly number[], width = 1, spacingsMm: readonly number[] = []): Axis[] {
  return lengths.map((length, axis) => ({
    length,
    stride: lengths.slice(0, axis).reduce((product, earlier) => product * earlier, width),
    spacingMm: spacingsMm[axis],
  }))
}

/** Three axes of much the same spacing. Writers put 1 where they know none. */
export function isVolume({ axes }: StoredArray): boolean {
  const spacings = axes.filter(({ length }) => length > 1).map(({ spacingMm = NaN }) => spacingMm)
  return (
    spacings.length === 3 && Math.max(...spacings) < 1.25 * Math.min(...spacings) && spacings.some((mm) => mm !== 1)
  )
}
