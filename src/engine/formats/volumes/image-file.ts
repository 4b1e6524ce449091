import type { FieldUnits } from '../../../core/cases/choices.ts'
import { column, determinant, type Affine } from '../../../core/geometry/affine.ts'
import { voxelCount, type Grid } from '../../../core/geometry/grid.ts'
import { length } from '../../../core/geometry/vec3.ts'
import type { Voxels } from '../../../core/geometry/volume.ts'
import { InputError } from '../../../core/job/input-error.ts'
import { MAX_COORDINATE_MM, MAX_VOXELS } from '../limits.ts'

/** An image whose header has been read. Nothing large is allocated until `read`. */
export interface ImageFile extends Grid {
  readonly format: string
  /** Present when each voxel holds three numbers. */
  readonly vectors?: {
    /** All x, then all y, then all z. */
    readonly planar: boolean
    readonly units: FieldUnits | null
    /** The header has no geometry, and `voxelToRas` is the identity. */
    readonly unplaced?: boolean
  }
  readonly warnings: readonly string[]
  /** The header's file and the voxels', in the formats that may keep them apart. */
  readonly parts?: readonly string[]
  /** The header's free text, in the formats that we write. */
  readonly description?: string
  /** The real values, in shared memory. */
  read(signal?: AbortSignal): Promise<Voxels>
}

export interface OpenOptions {
  /** The number or UID of a DICOM series. */
  readonly series?: string
  /** Which image of a case this is, so that a question about it names the right option. */
  readonly role?: 'mri' | 'us'
  readonly signal?: AbortSignal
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
  if (!isUsableMatrix(grid.voxelToRas))
    throw new InputError(
      'The geometry in the header is impossible: a spacing is zero, axes coincide, or a number is out of range. ' +
        'Export the file again.',
    )
}

/** Finite, of a size that millimetres can have, and safely invertible. */
export function isUsableMatrix(matrix: Affine): boolean {
  const [x, y, z] = [0, 1, 2].map((axis) => length(column(matrix, axis)))
  const squareness = Math.abs(determinant(matrix)) / (x * y * z)
  return matrix.every((entry) => Math.abs(entry) < MAX_COORDINATE_MM) && squareness > 1e-3 && Math.min(x, y, z) > 1e-6
}
