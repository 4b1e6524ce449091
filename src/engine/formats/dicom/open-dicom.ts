import type { Voxels } from '../../../core/geometry/volume.ts'
import { InputError } from '../../../core/job/input-error.ts'
import { aboutFile, TRUNCATED } from '../../files/about-file.ts'
import { readAt } from '../../files/byte-reader.ts'
import { runIsolated } from '../isolation/run-isolated.ts'
import { MAX_DICOM_FILES } from '../limits.ts'
import type { ImageFile, OpenOptions } from '../volumes/image-file.ts'
import { allocateVoxels } from '../volumes/real-values.ts'
import { readingValues, type DicomFile } from './dicom-file.ts'
import { findSeries } from './find-series.ts'
import { framesOf, type Frame } from './frames.ts'
import { frameBytes, pixelFormatOf, storeSlice, type PixelFormat } from './pixels.ts'
import { stackFrames } from './stack-frames.ts'
import { isUncompressed, SYNTAX, TAG } from './tags.ts'

const INVERTED = 'It is meant to be shown with high values dark (MONOCHROME1). The values are used as they are stored.'

export async function openDicom(path: string, options: OpenOptions): Promise<ImageFile> {
  const files = await findSeries(path, options)
  const parts = []
  for (const file of files) parts.push(await aboutFile(file.path, async () => readingValues(() => partOf(file))))
  const { format } = parts[0]
  if (new Set(parts.map((part) => JSON.stringify(part.format))).size > 1)
    throw new InputError('The slices of this series differ in size or pixel type. Give a series that forms one volume.')
  const unordered = parts.flatMap((part) => part.frames)
  if (unordered.length > MAX_DICOM_FILES)
    throw new InputError(`The series has over ${MAX_DICOM_FILES} slices, which is too large. Give a single 3D volume.`)
  const { frames, voxelToRas } = stackFrames(unordered)
  return {
    format: 'DICOM',
    size: [format.columns, format.rows, frames.length],
    voxelToRas,
    warnings: [frames[0].warning ?? [], format.inverted ? INVERTED : []].flat(),
    read: (signal) => readFrames(frames, format, signal),
  }
}

function partOf(file: DicomFile): { format: PixelFormat; frames: Frame[] } {
  const [frames, format] = [framesOf(file), pixelFormatOf(file)]
  const { dataOffset, length } = file.header.elements[TAG.pixelData]
  const promised = frames.length * frameBytes(format)
  if (isUncompressed(file.syntax)) {
    if (promised > file.bytes - dataOffset) throw new InputError(TRUNCATED)
    if (length !== promised + (promised % 2))
      throw new InputError('Its pixel data is not the size that its header gives. Export the series again.')
  }
  return { format, frames }
}

async function readFrames(frames: Frame[], format: PixelFormat, signal?: AbortSignal): Promise<Voxels> {
  const scaling = frames.map(({ slope, intercept }) => ({ slope, intercept }))
  const voxels = allocateVoxels(format.type, scaling, format.columns * format.rows * frames.length)
  const target = { format, scaling, voxels }
  const compressed = new Map<DicomFile, number[]>()
  for (const [slice, { file, index }] of frames.entries()) {
    signal?.throwIfAborted()
    if (isUncompressed(file.syntax)) {
      const offset = file.header.elements[TAG.pixelData].dataOffset + index * frameBytes(format)
      const bytes = await readAt({ path: file.path, start: 0, compressed: false }, offset, frameBytes(format))
      storeSlice(target, slice, bytes, file.syntax !== SYNTAX.bigEndian)
    } else {
      compressed.getOrInsert(file, [])[index] = slice
    }
  }
  const files = Array.from(compressed, ([{ path, syntax }, slices]) => ({ path, syntax, slices }))
  if (files.length > 0) await runIsolated('dicomPixels', { files, target }, frames.length * frameBytes(format), signal)
  return voxels
}
