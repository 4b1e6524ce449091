import type { CaseFiles } from '../../../core/cases/case-files.ts'
import type { TransformDirection } from '../../../core/cases/choices.ts'
import type { Affine } from '../../../core/geometry/affine.ts'
import type { Grid } from '../../../core/geometry/grid.ts'
import { affineTransform, type Transform } from '../../../core/geometry/transform.ts'
import { InputError } from '../../../core/job/input-error.ts'
import { isUsableMatrix } from '../volumes/image-file.ts'

export interface TransformOptions extends Pick<CaseFiles, 'matrixSpace' | 'fieldUnits'> {
  readonly signal?: AbortSignal
}

export interface StoredTransform {
  /** The file's own point mapping, in RAS millimetres. */
  readonly transform: Transform
  readonly format: string
  /** Which way files of this format usually map. Null when they have no custom. */
  readonly usualDirection: TransformDirection | null
  /** Set for a field in voxels, whose meaning comes from the grids of its images and not from its own. */
  readonly voxelGrid?: Grid
  readonly warnings: readonly string[]
}

export function checkedAffine(matrix: Affine): Transform {
  if (!isUsableMatrix(matrix))
    throw new InputError(
      'Its matrix flattens space or holds impossible numbers, so it is no registration. Export it again.',
    )
  return affineTransform(matrix)
}

export const IMPOSSIBLE_VECTORS =
  'Its displacements hold impossible numbers. The registration failed, or the file is damaged.'
