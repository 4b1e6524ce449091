import { spacingMm, type Grid } from '../../../core/geometry/grid.ts'
import { determinant } from '../../../core/geometry/affine.ts'
import type { VectorField, Volume } from '../../../core/geometry/volume.ts'
import { InputError } from '../../../core/job/input-error.ts'
import { DATATYPES, formatNiftiHeader, HEADER_BYTES, INTENT, WRITTEN_HEADER_BYTES } from './nifti-header.ts'
import { bytesOf, bytesPerSample, sampleTypeOf, type SampleType } from '../volumes/sample-types.ts'

const MILLIMETRES = 2
const SCANNER_FRAME = 1
const MAX_SIDE = 32767
const MAX_DESCRIPTION_BYTES = 79

export function formatNiftiVolume(volume: Volume, description: string): Uint8Array[] {
  return [headerOf(volume, sampleTypeOf(volume.voxels), false, description), bytesOf(volume.voxels)]
}

/** With intent "vector" and LPS components, which every version of ITK reads alike. */
export function formatNiftiField(field: VectorField, description: string): Uint8Array[] {
  const planes = [-1, -1, 1].map((sign, axis) => {
    const plane = new Float32Array(field.vectors.length / 3)
    for (let at = 0; at < plane.length; at++) plane[at] = sign * field.vectors[3 * at + axis]
    return bytesOf(plane)
  })
  return [headerOf(field, 'float32', true, description), ...planes]
}

/** The sform stands alone: it is exact for any grid, and leaves readers no second answer to choose. */
function headerOf(grid: Grid, type: SampleType, isField: boolean, description: string): Uint8Array {
  if (Math.max(...grid.size) > MAX_SIDE) throw new InputError(`NIfTI-1 holds at most ${MAX_SIDE} voxels a side.`)
  return formatNiftiHeader({
    sizeofHdr: [HEADER_BYTES[1]],
    dim: [isField ? 5 : 3, ...grid.size, 1, isField ? 3 : 1, 1, 1],
    intentCode: [isField ? INTENT.vector : 0],
    datatype: [DATATYPES[type]],
    bitpix: [8 * bytesPerSample(type)],
    pixdim: [Math.sign(determinant(grid.voxelToRas)), ...spacingMm(grid), 1, 1, 1, 1],
    voxOffset: [WRITTEN_HEADER_BYTES],
    scaling: [1, 0],
    xyztUnits: [MILLIMETRES],
    descrip: [...Buffer.from(description).subarray(0, MAX_DESCRIPTION_BYTES)],
    sformCode: [SCANNER_FRAME],
    srow: grid.voxelToRas,
    magic: [...Buffer.from('n+1')],
  })
}
