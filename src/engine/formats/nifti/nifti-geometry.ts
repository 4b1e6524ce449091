import { chain, determinant, rotation, scaling, translation, type Affine } from '../../../core/geometry/affine.ts'
import { gridCorners } from '../../../core/geometry/grid.ts'
import { distance, length, perAxis, scale, vectorAt, type Vec3 } from '../../../core/geometry/vec3.ts'
import { InputError } from '../../../core/job/input-error.ts'
import type { NiftiHeader } from './nifti-header.ts'

const METRES = 1
const MICRONS = 3
/** A single-precision quaternion near a half turn is only good to about this, across a head. */
const FORMS_AGREE_MM = 0.25

export function millimetresPerUnit({ xyztUnits }: NiftiHeader): number {
  const unit = xyztUnits[0] & 7
  return unit === METRES ? 1000 : unit === MICRONS ? 0.001 : 1
}

/** The sform wins over the qform, as in nibabel, FSL and SPM: it is the one that a registration updates. */
export function niftiGeometry(header: NiftiHeader, size: Vec3): { voxelToRas: Affine; warnings: string[] } {
  const inMm = (matrix: Affine): Affine => matrix.map((entry) => entry * millimetresPerUnit(header))
  const sform = header.sformCode[0] > 0 ? inMm(header.srow) : null
  const qform = header.qformCode[0] > 0 ? inMm(qformOf(header)) : null
  const voxelToRas = sform ?? qform
  if (!voxelToRas)
    throw new InputError(
      'The header has no orientation (neither sform nor qform), so left cannot be told from right. ' +
        'Convert it again from the original images.',
    )
  if (!sform || !qform) return { voxelToRas, warnings: [] }
  if (determinant(sform) * determinant(qform) < 0)
    throw new InputError(
      'Its sform and qform are mirror images, so left cannot be told from right. ' +
        'Convert it again from the original images, or clear the wrong one.',
    )
  const [bySform, byQform] = [sform, qform].map((form) => gridCorners({ size, voxelToRas: form }))
  const gapMm = Math.max(...bySform.map((corner, n) => distance(corner, byQform[n])))
  const warning = `Its sform and qform differ by up to ${gapMm.toFixed(1)} mm. The sform is used; ITK may use the qform.`
  return { voxelToRas, warnings: gapMm > FORMS_AGREE_MM ? [warning] : [] }
}

function qformOf({ quatern, qoffset, pixdim }: NiftiHeader): Affine {
  const axis = vectorAt(quatern, 0)
  const sine = length(axis)
  // As in the reference library, what rounding leaves of a half turn is a half turn.
  const angle = 1 - sine * sine < 1e-7 ? Math.PI : 2 * Math.asin(sine)
  const handedness = pixdim[0] < 0 ? -1 : 1
  return chain(
    scaling(perAxis((n) => Math.abs(pixdim[n + 1]) * (n === 2 ? handedness : 1))),
    rotation(scale(axis, sine === 0 ? 0 : angle / sine)),
    translation(vectorAt(qoffset, 0)),
  )
}
