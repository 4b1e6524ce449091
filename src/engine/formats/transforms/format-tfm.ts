import { chain, column, scaling, type Affine } from '../../../core/geometry/affine.ts'
import { spacingMm, voxelCount, type Grid } from '../../../core/geometry/grid.ts'
import type { Transform } from '../../../core/geometry/transform.ts'
import { perAxis } from '../../../core/geometry/vec3.ts'
import { flipMapping, flipVectorsInPlace, flipWorld } from '../lps.ts'
import { transposed } from '../transposed.ts'
import { MAX_NODES_AS_TEXT, sampledField, stepsOf, type Step } from './steps.ts'

/** ITK's text format, in LPS. */
export function formatTfm(transform: Transform, comment: string): string {
  // ITK applies the last part of a composite first.
  const parts = stepsOf(transform).toReversed().map(formatPart)
  if (parts.length > 1) parts.unshift('Transform: CompositeTransform_double_3_3\n')
  const numbered = parts.map((part, index) => `#Transform ${index}\n${part}`)
  return `#Insight Transform File V1.0\n${comment && `# ${comment}\n`}${numbered.join('')}`
}

function formatPart(step: Step): string {
  const part = (type: string, parameters: { join(by: string): string }, fixed: number[]): string =>
    `Transform: ${type}_double_3_3\nParameters: ${parameters.join(' ')}\nFixedParameters: ${fixed.join(' ')}\n`
  if (step.kind === 'affine') {
    const matrix = flipMapping(step.matrix)
    return part('AffineTransform', [...linearPart(matrix), ...column(matrix, 3)], [0, 0, 0])
  }
  // ITK has neither an inverted warp nor MINC's cubic grid.
  const isNative = !step.inverted && step.interpolation !== 'cubic' && voxelCount(step.field) <= MAX_NODES_AS_TEXT
  const field = isNative ? step.field : sampledField(step, step.inverted)
  const vectors = flipVectorsInPlace(field.vectors.slice())
  return isNative && step.interpolation === 'bspline'
    ? part('BSplineTransform', transposed(vectors, voxelCount(field)), gridParameters(field))
    : (isNative ? '' : '# Resampled, to fit this format.\n') +
        part(
          'DisplacementFieldTransform',
          Array.from(vectors, (mm) => Math.round(mm * 1e5) / 1e5),
          gridParameters(field),
        )
}

const linearPart = (matrix: Affine): number[] => matrix.filter((_, at) => at % 4 < 3)

function gridParameters(grid: Grid): number[] {
  const voxelToLps = flipWorld(grid.voxelToRas)
  const spacing = spacingMm(grid)
  const directions = chain(scaling(perAxis((axis) => 1 / spacing[axis])), voxelToLps)
  return [...grid.size, ...column(voxelToLps, 3), ...spacing, ...linearPart(directions)]
}
