import type { DataSet } from 'dicom-parser'
import { applyToPoint, applyToVector, IDENTITY } from '../../../core/geometry/affine.ts'
import { add, cross, normalise, scale, vectorAt, type Vec3 } from '../../../core/geometry/vec3.ts'
import { InputError } from '../../../core/job/input-error.ts'
import { MAX_DICOM_FILES } from '../limits.ts'
import { parseNumbers } from '../numbers.ts'
import type { DicomFile } from './dicom-file.ts'
import { TAG } from './tags.ts'

/** One slice, in LPS millimetres. */
export interface Frame {
  readonly file: DicomFile
  /** Within its file. */
  readonly index: number
  readonly position: Vec3
  /** The steps from one pixel to the next in a row, and from one row to the next. */
  readonly along: Vec3
  readonly down: Vec3
  readonly slope: number
  readonly intercept: number
  /** What had to be assumed to place it. */
  readonly warning?: string
}

const NOT_IN_PATIENT_FRAME =
  "Its slices are placed in the probe's or the table's frame, not the patient's. It needs a transform to meet the MRI."
const STACKED =
  'Only its first frame has a position. The others were stacked along the normal, SpacingBetweenSlices apart.'

export function frameCount(header: DataSet): number {
  const count = header.intString(TAG.numberOfFrames) ?? 1
  if (!(count >= 1 && count <= MAX_DICOM_FILES))
    throw new InputError('Its number of frames is impossible. Export it again.')
  return count
}

function decimals(set: DataSet | undefined, tag: string, name: string, count: number): number[] | undefined {
  const text = set?.string(tag)
  return text ? parseNumbers(text.replaceAll('\\', ' '), name, count) : undefined
}

function doubles(set: DataSet | undefined, tag: string, count: number): number[] | undefined {
  return set?.elements[tag]?.length === 8 * count
    ? Array.from({ length: count }, (_, n) => set.double(tag, n)!)
    : undefined
}

const item = (set: DataSet | undefined, tag: string, index = 0): DataSet | undefined =>
  set?.elements[tag]?.items?.[index]?.dataSet

export function framesOf(file: DicomFile): Frame[] {
  const { header } = file
  const count = frameCount(header)
  return Array.from({ length: count }, (_, index) => {
    // A multi-frame file keeps an attribute in a group, for this frame or for all. Others keep it at the top.
    const group = (tag: string): DataSet =>
      item(item(header, TAG.perFrameGroups, index), tag) ?? item(item(header, TAG.sharedGroups), tag) ?? header
    const spacing = decimals(group(TAG.pixelMeasures), TAG.pixelSpacing, 'PixelSpacing', 2)
    const plane = inPatientFrame(header, group, index, count) ?? inVolumeFrame(header, group)
    if (!plane || !spacing)
      throw new InputError(
        `${count > 1 ? 'This multi-frame image' : 'This image'} carries no geometry: the position, orientation or ` +
          'spacing of its slices is not stated. Export the tracked, reconstructed volume from the navigation system.',
      )
    const rescale = group(TAG.pixelValueTransformation)
    return {
      file,
      index,
      position: plane.position,
      along: scale(plane.along, spacing[1]),
      down: scale(plane.down, spacing[0]),
      slope: decimals(rescale, TAG.rescaleSlope, 'RescaleSlope', 1)?.[0] || 1,
      intercept: decimals(rescale, TAG.rescaleIntercept, 'RescaleIntercept', 1)?.[0] ?? 0,
      warning: plane.warning,
    }
  })
}

type Plane = Pick<Frame, 'position' | 'along' | 'down' | 'warning'>
type Groups = (tag: string) => DataSet

function inPatientFrame(header: DataSet, group: Groups, index: number, count: number): Plane | null {
  const position = decimals(group(TAG.planePosition), TAG.position, 'ImagePositionPatient', 3)
  const cosines = decimals(group(TAG.planeOrientation), TAG.orientation, 'ImageOrientationPatient', 6)
  if (!position || !cosines) return null
  const plane = {
    position: vectorAt(position, 0),
    along: normalise(vectorAt(cosines, 0)),
    down: normalise(vectorAt(cosines, 1)),
  }
  if (count === 1 || group(TAG.planePosition) !== header) return plane
  const gap = decimals(header, TAG.spacingBetweenSlices, 'SpacingBetweenSlices', 1)?.[0]
  const isCine = header.elements[TAG.frameTime] ?? header.elements[TAG.frameTimeVector]
  if (!gap || isCine) return null
  return {
    ...plane,
    position: add(plane.position, scale(cross(plane.along, plane.down), gap * index)),
    warning: STACKED,
  }
}

/** Enhanced US Volume. */
function inVolumeFrame(header: DataSet, group: Groups): Plane | null {
  const position = doubles(group(TAG.planePositionInVolume), TAG.positionInVolume, 3)
  const cosines = doubles(group(TAG.planeOrientationInVolume), TAG.orientationInVolume, 6)
  if (!position || !cosines) return null
  const toTable = doubles(header, TAG.volumeToTable, 16) ?? IDENTITY
  return {
    position: applyToPoint(toTable, vectorAt(position, 0)),
    along: applyToVector(toTable, vectorAt(cosines, 0)),
    down: applyToVector(toTable, vectorAt(cosines, 1)),
    warning: NOT_IN_PATIENT_FRAME,
  }
}
