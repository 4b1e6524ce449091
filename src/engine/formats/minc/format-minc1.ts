import { applyToVector, column, fromColumns, invertAffine } from '../../../core/geometry/affine.ts'
import { spacingMm, type Grid } from '../../../core/geometry/grid.ts'
import { scale } from '../../../core/geometry/vec3.ts'
import type { VectorField, Volume, Voxels } from '../../../core/geometry/volume.ts'
import { bytesOf, sampleTypeOf, swapInPlace } from '../volumes/sample-types.ts'
import { integerRange, SPATIAL_DIMENSIONS, VECTOR_DIMENSION, type MincHeader } from './minc-header.ts'
import { formatNetcdf, type NetcdfVariable } from './format-netcdf.ts'

type Dimension = MincHeader['dimensions'][number]

const AXIS_ORDERS = ['012', '021', '102', '120', '201', '210'].map((order) => order.split('').map(Number))

export function formatMincVolume(volume: Volume, description: string): Uint8Array[] {
  return formatMinc(spatialDimensions(volume), volume.voxels, description)
}

export function formatMincField(field: VectorField, description: string): Uint8Array[] {
  const dimensions = [...spatialDimensions(field), { name: VECTOR_DIMENSION, length: 3, attributes: {} }]
  return formatMinc(dimensions, Float32Array.from(field.vectors), description)
}

function formatMinc(dimensions: Dimension[], voxels: Voxels, description: string): Uint8Array[] {
  const type = sampleTypeOf(voxels)
  // With the real range equal to the valid range, every voxel's real value is its stored one.
  const range = type === 'float32' ? finiteRange(voxels) : integerRange(type)
  const scalar = (name: string, value: number, attributes = {}): NetcdfVariable => {
    return { name, dimensions: [], attributes, type: 'float64', bytes: bytesOf(Float64Array.of(value)).swap64() }
  }
  const image = {
    name: 'image',
    dimensions: dimensions.map((_, id) => id),
    attributes: { signtype: type.startsWith('u') ? 'unsigned' : 'signed__', valid_range: range, complete: 'true_' },
    type,
    bytes: swapInPlace(Buffer.from(bytesOf(voxels)), type),
  }
  const axes = dimensions.slice(0, 3).map(({ name, attributes }) => scalar(name, 0, attributes))
  const variables = [...axes, scalar('image-min', range[0]), scalar('image-max', range[1]), image]
  return formatNetcdf(dimensions, { history: `${description}\n` }, variables)
}

/** Each axis is named after the world axis that it is nearest to, and its cosines point the same way. */
function spatialDimensions(grid: Grid): Dimension[] {
  const spacing = spacingMm(grid)
  const directions = spacing.map((mm, axis) => scale(column(grid.voxelToRas, axis), 1 / mm))
  const fit = (order: number[]): number =>
    order.reduce((sum, world, axis) => sum + Math.abs(directions[axis][world]), 0)
  const order = AXIS_ORDERS.reduce((best, next) => (fit(next) > fit(best) ? next : best))
  const signs = order.map((world, axis) => (directions[axis][world] < 0 ? -1 : 1))
  const cosines = directions.map((direction, axis) => scale(direction, signs[axis]))
  const worldToAxes = invertAffine(fromColumns(cosines[0], cosines[1], cosines[2], [0, 0, 0]))
  const starts = applyToVector(worldToAxes, column(grid.voxelToRas, 3))
  return [2, 1, 0].map((axis) => ({
    name: SPATIAL_DIMENSIONS[order[axis]],
    length: grid.size[axis],
    attributes: {
      spacing: 'regular__',
      alignment: 'centre',
      units: 'mm',
      step: [signs[axis] * spacing[axis]],
      start: [starts[axis]],
      direction_cosines: [...cosines[axis]],
    },
  }))
}

function finiteRange(voxels: Voxels): number[] {
  let [low, high] = [Infinity, -Infinity]
  for (const value of voxels) {
    if (value < low) low = value
    if (value > high) high = value
  }
  return low <= high ? [low, high] : [0, 1]
}
