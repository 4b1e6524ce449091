import type { FieldUnits } from '../../../core/cases/choices.ts'
import { determinant } from '../../../core/geometry/affine.ts'
import { spacingMm, voxelCount, type Grid } from '../../../core/geometry/grid.ts'
import type { Voxels } from '../../../core/geometry/volume.ts'
import { InputError } from '../../../core/job/input-error.ts'
import { MAX_COORDINATE_MM, MAX_VOXELS } from '../limits.ts'

/** An image whose header has been read. Nothing large is allocated until `read`. */
export interface ImageFile extends Grid {
  readonly format: string
  /** Present when each voxel holds three numbers. `planar` is all x, all y, all z. */
  readonly vectors?: { readonly planar: boolean; readonly units: FieldUnits | null }
  readonly warnings: readonly string[]
  /** The real values, in shared memory. */
  read(signal?: AbortSignal): Promise<Voxels>
}

export function seriesOfVolumes(frames: number): InputError {
  return new InputError(`This is a 4D image, with ${frames} time frames or channels. Export the one 3D volume to use.`)
}

export function singleSlice(): InputError {
  return new InputError('This is a single 2D slice. Give the whole 3D volume.')
}

/** Refuses a grid that no real image has, or that is beyond the limits. */
export function checkGrid(grid: Grid, numbersPerVoxel = 1): void {
  const size = grid.size.join('×')
  if (!grid.size.every((count) => Number.isInteger(count) && count > 0))
    throw new InputError(`The header gives an impossible size of ${size}. The file is damaged: export it again.`)
  if (voxelCount(grid) * numbersPerVoxel > MAX_VOXELS)
    throw new InputError(
      `The header gives a size of ${size}, which is too large: the limit is ${MAX_VOXELS / 1e6} million values. ` +
        'Crop or downsample the image, unless the file is damaged.',
    )
  const spacing = spacingMm(grid)
  const squareness = Math.abs(determinant(grid.voxelToRas)) / (spacing[0] * spacing[1] * spacing[2])
  const finite = grid.voxelToRas.every((entry) => Math.abs(entry) < MAX_COORDINATE_MM)
  if (!finite || !(squareness > 1e-3) || Math.min(...spacing) < 1e-6)
    throw new InputError(
      'The geometry in the header is impossible: a spacing is zero, axes coincide, or a number is out of range. ' +
        'Export the file again.',
    )
}
