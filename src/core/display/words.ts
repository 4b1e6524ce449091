import { spacingMm, type Grid } from '../geometry/grid.ts'
import { length, type Vec3 } from '../geometry/vec3.ts'

const AXIS_WORDS = [
  ['left', 'right'],
  ['posterior', 'anterior'],
  ['inferior', 'superior'],
]

export const millimetres = (valueMm: number): string => `${valueMm.toFixed(1)} mm`
export const intervalInWords = ([low, high]: readonly [number, number]): string =>
  `${low.toFixed(1)} to ${millimetres(high)}`
/** Rounded down, so that a share just short of a threshold never reads as reaching it. */
export const percent = (share: number): string => `${Math.floor(100 * share + 1e-9)}%`
export const uncertaintyPartsInWords = ({ model, images }: { model: number; images: number }): string =>
  `± ${model.toFixed(1)} from the model, ± ${images.toFixed(1)} from the images`
export const rasInWords = (ras: Vec3): string => ras.map((coordinate) => coordinate.toFixed(1)).join(', ')

/** The components of a RAS vector, largest first, each with the patient's direction that it points in. */
function components(vector: Vec3): { size: number; word: string }[] {
  return vector
    .map((value, axis) => ({ size: Math.abs(value), word: AXIS_WORDS[axis][value > 0 ? 1 : 0] }))
    .toSorted((a, b) => b.size - a.size)
}

/** An error vector as "MRI lies 4 mm anterior, 2 mm left". Whole millimetres, since no estimate is finer. */
export function directionInWords(vectorMm: Vec3): string {
  const parts = components(vectorMm)
    .filter(({ size }) => size >= Math.max(0.5, length(vectorMm) / 4))
    .map(({ size, word }) => `${Math.round(size)} mm ${word}`)
  return parts.length > 0 ? `MRI lies ${parts.join(', ')}` : 'MRI lies within 1 mm'
}

/** The label for the edge of a view that `direction` points at: "R", or "RA" when it is oblique. */
export function orientationLabel(direction: Vec3): string {
  return components(direction)
    .filter(({ size }) => size >= 0.35 * length(direction))
    .map(({ word }) => word[0].toUpperCase())
    .join('')
}

/** An ISO time to the minute, in UTC so that it reads the same everywhere. */
export const timeInWords = (isoTime: string): string => `${isoTime.slice(0, 16).replace('T', ' ')} UTC`

export function gridInWords(grid: Grid): string {
  const spacing = spacingMm(grid).map((side) => side.toFixed(2))
  return `${grid.size.join(' × ')} voxels of ${spacing.join(' × ')} mm`
}
