import { chain, column, scaling, type Affine } from '../../../core/geometry/affine.ts'
import { spacingMm, voxelCount, type Grid } from '../../../core/geometry/grid.ts'
import type { Transform } from '../../../core/geometry/transform.ts'
import { perAxis } from '../../../core/geometry/vec3.ts'
import { flipMapping, flipVectorsInPlace, flipWorld } from '../lps.ts'
import { transposed } from '../transposed.ts'
import { explicitSteps, type ExplicitStep } from './explicit-steps.ts'

/** ITK's text format, in LPS. */
export function formatTfm(transform: Transform, comment: string): string {
  // ITK applies the last part of a composite first.
  const parts = explicitSteps(transform).toReversed().map(formatPart)
  if (parts.length > 1) parts.unshift('Transform: CompositeTransform_double_3_3\n')
  const numbered = parts.map((part, index) => `#Transform ${index}\n${part}`)
  return `#Insight Transform File V1.0\n${comment && `# ${comment}\n`}${numbered.join('')}`
}

function formatPart(step: ExplicitStep): string {
  const part = (type: string, parameters: { join(by: string): string }, fixed: number[]): string =>
    `Transform: ${type}_double_3_3\nParameters: ${parameters.join(' ')}\nFixedParameters: ${fixed.join(' ')}\n`
  if (step.kind === 'affine') {
    const matrix = flipMapping(step.matrix)
    return part('AffineTransform', [...linearPart(matrix), ...column(matrix, 3)], [0, 0, 0])
  }
  const vectors = flipVectorsInPlace(Float64Array.from(step.field.vectors))
  return step.interpolation === 'bspline'
    ? part('BSplineTransform', transposed(vectors, voxelCount(step.field)), gridParameters(step.field))
    : part('DisplacementFieldTransform', vectors, gridParameters(step.field))
}

const linearPart = (matrix: Affine): number[] => matrix.filter((_, at) => at % 4 < 3)

function gridParameters(grid: Grid): number[] {
  const voxelToLps = flipWorld(grid.voxelToRas)
  const spacing = spacingMm(grid)
  const directions = chain(scaling(perAxis((axis) => 1 / spacing[axis])), voxelToLps)
  return [...grid.size, ...column(voxelToLps, 3), ...spacing, ...linearPart(directions)]
}
