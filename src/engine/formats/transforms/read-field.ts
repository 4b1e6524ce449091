import { FIELD_UNITS, type FieldUnits } from '../../../core/cases/choices.ts'
import { choicesOf, QuestionError } from '../../../core/cases/question.ts'
import { IDENTITY, RAS_TO_LPS, type Affine } from '../../../core/geometry/affine.ts'
import type { VectorField, Voxels } from '../../../core/geometry/volume.ts'
import { InputError } from '../../../core/job/input-error.ts'
import { MAX_COORDINATE_MM } from '../limits.ts'
import type { ImageFile } from '../volumes/image-file.ts'
import { IMPOSSIBLE_VECTORS, type StoredTransform, type TransformOptions } from './stored-transform.ts'

/** A vector image as a transform: x ↦ x + the vector at x. The user's word on its units beats the header's. */
export async function readField(
  image: ImageFile,
  { fieldUnits, signal }: TransformOptions,
): Promise<StoredTransform & { field: VectorField }> {
  if (!image.vectors) throw new InputError('This is an image, with one value a voxel. A displacement field has three.')
  const units = fieldUnits ?? image.vectors.units
  if (!units)
    throw new QuestionError({
      field: 'fieldUnits',
      prompt:
        'This 4D image has three values a voxel, but does not state their units. If it is a displacement field, what are they?',
      choices: choicesOf(image.vectors.unplaced ? ['voxels'] : FIELD_UNITS),
    })
  if (image.vectors.unplaced && units !== 'voxels')
    throw new InputError(
      'The header has no geometry, so a field in millimetres cannot be placed. Export it again with one.',
    )
  const { size, voxelToRas } = image
  const toRas: Record<FieldUnits, Affine> = { voxels: voxelToRas, 'ras-mm': IDENTITY, 'lps-mm': RAS_TO_LPS }
  const { vectors, blanks } = rasVectors(await image.read(signal), image.vectors.planar, toRas[units])
  const field = { size, voxelToRas, vectors }
  return {
    field,
    transform: { kind: 'displacement', interpolation: 'linear', field },
    format: `${image.format} displacement field`,
    usualDirection: 'us-to-mri',
    voxelGrid: units === 'voxels' ? { size, voxelToRas } : undefined,
    warnings: [
      ...image.warnings,
      ...(blanks > 0 ? [`${blanks} of its vectors are not numbers, and are taken as zero.`] : []),
    ],
  }
}

function rasVectors(values: Voxels, planar: boolean, m: Affine): { vectors: Float32Array; blanks: number } {
  const count = values.length / 3
  const [voxelStride, axisStride] = planar ? [1, count] : [3, 1]
  const vectors = new Float32Array(values.length)
  let blanks = 0
  for (let voxel = 0, at = 0; voxel < count; voxel++, at += voxelStride) {
    const x = values[at]
    const y = values[at + axisStride]
    const z = values[at + 2 * axisStride]
    const magnitude = Math.abs(x) + Math.abs(y) + Math.abs(z)
    if (magnitude > MAX_COORDINATE_MM) throw new InputError(IMPOSSIBLE_VECTORS)
    if (Number.isNaN(magnitude)) blanks++
    else
      for (let axis = 0; axis < 3; axis++)
        vectors[3 * voxel + axis] = m[4 * axis] * x + m[4 * axis + 1] * y + m[4 * axis + 2] * z
  }
  return { vectors, blanks }
}
