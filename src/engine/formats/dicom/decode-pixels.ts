import { readFile } from 'node:fs/promises'
import codec from '@cornerstonejs/dicom-codec'
import dicomParser, { type DataSet } from 'dicom-parser'
import { InputError } from '../../../core/job/input-error.ts'
import { aboutFile } from '../../files/about-file.ts'
import { quoted } from '../numbers.ts'
import { bytesOf, bytesPerSample } from '../volumes/sample-types.ts'
import { frameBytes, storeSlice, type PixelTarget } from './pixels.ts'
import { TAG } from './tags.ts'

export interface CompressedFile {
  readonly path: string
  readonly syntax: string
  /** Where each of its frames goes in the volume. */
  readonly slices: readonly number[]
}

const DELIMITER_BYTES = 8

/** JPEG, JPEG-LS, JPEG 2000 and RLE. For use inside `runIsolated` only. */
export async function decodePixels({ files, target }: { files: CompressedFile[]; target: PixelTarget }): Promise<void> {
  const { rows, columns, type } = target.format
  const signed = type.startsWith('int')
  const info = {
    rows,
    columns,
    bitsAllocated: 8 * bytesPerSample(type),
    samplesPerPixel: 1,
    signed,
    pixelRepresentation: Number(signed),
  }
  for (const { path, syntax, slices } of files) {
    await aboutFile(path, async () => {
      if (!codec.hasCodec(syntax))
        throw new InputError(
          `Its compression (transfer syntax ${quoted(syntax)}) is not supported. Export it uncompressed.`,
        )
      const frames = compressedFrames(await readFile(path), slices.length)
      for (const [index, slice] of slices.entries()) {
        const decoded = await codec.decode(frames[index], info, syntax).catch(() => null)
        if (decoded?.imageFrame.byteLength !== frameBytes(target.format))
          throw new InputError(
            'Its compressed pixels are damaged, or of a kind that cannot be decoded. Export it uncompressed.',
          )
        storeSlice(target, slice, bytesOf(decoded.imageFrame), true)
      }
    })
  }
}

function compressedFrames(bytes: Buffer, count: number): Uint8Array[] {
  try {
    const dataSet = dicomParser.parseDicom(bytes)
    // The library only warns when the last fragment, or the mark after it, is cut off.
    const { fragments = [] } = dataSet.elements[TAG.pixelData]
    const last = fragments.at(-1)!
    if (last.position + last.length + DELIMITER_BYTES > bytes.length) throw new RangeError('No end of pixel data')
    return Array.from({ length: count }, frameReader(dataSet, count))
  } catch (cause) {
    throw new InputError('Its compressed pixels are truncated or damaged. Copy or export the series again.', { cause })
  }
}

function frameReader(dataSet: DataSet, count: number): (_: unknown, index: number) => Uint8Array {
  const element = dataSet.elements[TAG.pixelData]
  const { fragments = [], basicOffsetTable = [] } = element
  const offsets =
    fragments.length === count || count === 1
      ? fragments.slice(0, count).map(({ offset }) => offset)
      : basicOffsetTable.length > 0
        ? basicOffsetTable
        : dicomParser.createJPEGBasicOffsetTable(dataSet, element)
  return (_, index) => dicomParser.readEncapsulatedImageFrame(dataSet, element, index, offsets)
}
