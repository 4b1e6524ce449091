import { basename } from 'node:path'
import type { FieldUnits } from '../../../core/cases/choices.ts'
import { IDENTITY } from '../../../core/geometry/affine.ts'
import { voxelCount } from '../../../core/geometry/grid.ts'
import { perAxis } from '../../../core/geometry/vec3.ts'
import { InputError } from '../../../core/job/input-error.ts'
import { peek, wholeFile } from '../../files/byte-reader.ts'
import { findCompanion } from '../../files/find-companion.ts'
import { seriesOfVolumes, type ImageFile } from '../volumes/image-file.ts'
import { millimetresPerUnit, niftiGeometry } from './nifti-geometry.ts'
import { DATATYPES, HEADER_BYTES, INTENT, parseNiftiHeader, type NiftiHeader } from './nifti-header.ts'
import { UNSCALED } from '../volumes/real-values.ts'
import type { SampleType } from '../volumes/sample-types.ts'
import { readStoredVoxels, type StoredVoxels } from '../volumes/stored-voxels.ts'

const HALF_OF_PAIR = /\.(hdr|img)(\.gz)?$/i
const MAX_HEADER_AND_EXTENSIONS_BYTES = 100e6

export async function openNifti(path: string): Promise<ImageFile> {
  const { header, parts, storage } = await readNiftiHeader(path)
  const [rank, ...lengths] = header.dim
  const size = perAxis((axis) => (axis < rank ? lengths[axis] : 1))
  const frames = lengths.slice(3, rank).reduce((product, length) => product * (length || 1), 1)
  if (frames !== 1 && frames !== 3) throw seriesOfVolumes(frames)

  const stored = storage(header.datatype[0])
  // Fields in voxels are often saved with no geometry, and take that of their images.
  const unplaced = frames === 3 && header.sformCode[0] <= 0 && header.qformCode[0] <= 0
  const grid = { size, ...(unplaced ? { voxelToRas: IDENTITY, warnings: [] } : niftiGeometry(header, size)) }
  const count = voxelCount(grid) * frames
  return {
    ...grid,
    format: `NIfTI-${header.version}`,
    parts,
    description: String.fromCharCode(...header.descrip),
    vectors: frames === 3 ? { planar: true, units: unplaced ? null : vectorUnits(header), unplaced } : undefined,
    read: (signal) => readStoredVoxels({ ...stored, count }, signal),
  }
}

export async function readNiftiHeader(
  path: string,
): Promise<{ header: NiftiHeader; parts: string[]; storage: (datatype: number) => Omit<StoredVoxels, 'count'> }> {
  const headerRange = await wholeFile(await halfOfPair(path, 'hdr'))
  const header = parseNiftiHeader(await peek(headerRange, HEADER_BYTES[2]))
  const magic = String.fromCharCode(...header.magic)
  if (!/^n[i+][12]$/.test(magic))
    throw new InputError(
      'This is Analyze 7.5, which has no orientation, or a damaged NIfTI. Convert it again from the original images.',
    )
  const isPair = magic[1] === 'i'
  if (isPair && !HALF_OF_PAIR.test(path))
    throw new InputError('This is the header of a NIfTI pair. Name it .hdr, with its .img beside it.')
  const range = isPair ? await wholeFile(await halfOfPair(path, 'img')) : headerRange

  const [rank] = header.dim
  // Old writers leave the offset at zero in a single file.
  const skip = header.voxOffset[0] || (isPair ? 0 : HEADER_BYTES[header.version] + 4)
  const skipFits = skip >= (isPair ? 0 : HEADER_BYTES[header.version]) && skip < MAX_HEADER_AND_EXTENSIONS_BYTES
  if (rank < 1 || rank > 7 || !Number.isInteger(skip) || !skipFits)
    throw new InputError('The header is damaged: its dimensions or data offset are impossible. Export the file again.')
  const storage = (datatype: number): Omit<StoredVoxels, 'count'> => {
    const type = (Object.keys(DATATYPES) as SampleType[]).find((name) => DATATYPES[name] === datatype)
    if (!type)
      throw new InputError(
        `Its voxels are colour, complex or unknown (data type ${datatype}). Export it as grey levels.`,
      )
    const [slope, intercept] = header.scaling
    const scaling = slope !== 0 && Number.isFinite(slope) ? [{ slope, intercept: intercept || 0 }] : UNSCALED
    return { range, skip, type, littleEndian: header.littleEndian, scaling }
  }
  return { header, parts: [headerRange.path, range.path], storage }
}

function vectorUnits(header: NiftiHeader): FieldUnits | null {
  if (millimetresPerUnit(header) !== 1) return null
  const [intent] = header.intentCode
  return intent === INTENT.displacement ? 'ras-mm' : intent === INTENT.vector ? 'lps-mm' : null
}

/** The `.hdr` or `.img` that goes with a path. A single file is both. */
async function halfOfPair(path: string, half: 'hdr' | 'img'): Promise<string> {
  if ((HALF_OF_PAIR.exec(path)?.[1].toLowerCase() ?? half) === half) return path
  return findCompanion(path, (owner) => {
    const endings = /\.gz$/i.test(owner) ? [`.${half}.gz`, `.${half}`] : [`.${half}`, `.${half}.gz`]
    const stem = basename(owner).replace(HALF_OF_PAIR, '')
    return endings.flatMap((ending) => [stem + ending, stem + ending.toUpperCase()])
  })
}
