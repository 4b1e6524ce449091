import { chain, fromColumns, scaling } from '../../../core/geometry/affine.ts'
import { vectorAt } from '../../../core/geometry/vec3.ts'
import { InputError } from '../../../core/job/input-error.ts'
import { flipWorld } from '../lps.ts'
import { parseNumbers, quoted } from '../numbers.ts'
import { checkPromise } from './check-promise.ts'
import { seriesOfVolumes, singleSlice, type ImageFile } from './image-file.ts'
import type { SampleType } from './sample-types.ts'
import { readStoredVoxels, type StoredVoxels } from './stored-voxels.ts'
import { fieldsOf, findDataFile, headerText, resolveSkip } from './text-header.ts'

type Fields = Map<string, string>

const ELEMENT_TYPES = new Map<string | undefined, SampleType>([
  ['MET_CHAR', 'int8'],
  ['MET_UCHAR', 'uint8'],
  ['MET_SHORT', 'int16'],
  ['MET_USHORT', 'uint16'],
  ['MET_INT', 'int32'],
  ['MET_UINT', 'uint32'],
  ['MET_LONG', 'int32'],
  ['MET_ULONG', 'uint32'],
  ['MET_LONG_LONG', 'int64'],
  ['MET_ULONG_LONG', 'uint64'],
  ['MET_FLOAT', 'float32'],
  ['MET_DOUBLE', 'float64'],
])

export async function openMetaImage(path: string): Promise<ImageFile> {
  const text = await headerText(path)
  if (/^Seq_Frame\d/m.test(text))
    throw new InputError(
      'This is a sequence of tracked 2D frames. Reconstruct a volume from it first, with PLUS for one.',
    )
  const header = parseMetaHeader(text)
  const layout = layoutOf(header.fields)
  const count = layout.size[0] * layout.size[1] * layout.size[2] * (layout.vectors ? 3 : 1)
  const stored = await metaStorage(path, header, count)
  return {
    ...layout,
    format: 'MetaImage',
    parts: [path, stored.range.path],
    read: (signal) => readStoredVoxels(stored, signal),
  }
}

export function parseMetaHeader(text: string): { fields: Fields; headerBytes: number } {
  const lastLine = /^ElementDataFile *=[^\n]*\n?/m.exec(text)
  if (!lastLine) throw new InputError('This is not a MetaImage file, or its header is truncated. Export it again.')
  const headerBytes = lastLine.index + lastLine[0].length
  const fields = fieldsOf(text.slice(0, headerBytes), '=')
  return { fields, headerBytes }
}

export async function metaStorage(
  path: string,
  { fields, headerBytes }: ReturnType<typeof parseMetaHeader>,
  count: number,
): Promise<StoredVoxels> {
  const flag = (name: string): boolean | undefined => (fields.has(name) ? /^[t1]/i.test(fields.get(name)!) : undefined)
  const type = ELEMENT_TYPES.get(fields.get('elementtype')?.replace(/_ARRAY$/, ''))
  if (!type)
    throw new InputError(`Its ElementType, ${quoted(fields.get('elementtype') ?? '')}, is not known. Export it again.`)
  if (flag('binarydata') === false) throw new InputError('Its voxels are written as text. Save it as binary.')
  const dataFile = fields.get('elementdatafile') ?? ''
  const isLocal = dataFile.toUpperCase() === 'LOCAL'
  const file = {
    path: isLocal ? path : await findDataFile(path, dataFile),
    start: 0,
    compressed: flag('compresseddata') ?? false,
  }
  // HeaderSize counts from the start of the file, before any inflating.
  const offset = await resolveSkip(file, Number(fields.get('headersize') ?? 0), { count, type })
  const range = { ...file, start: Math.max(offset, isLocal ? headerBytes : 0) }
  // zlib has no trailer to give its length, so this is the quick way to see that a large file was cut.
  if (range.compressed)
    await checkPromise({ ...range, compressed: false }, Number(fields.get('compresseddatasize')) || 0)
  const littleEndian = !(flag('binarydatabyteordermsb') ?? flag('elementbyteordermsb'))
  return { range, skip: 0, count, type, littleEndian }
}

/** As in ITK, the world is LPS and the matrix alone gives the directions: AnatomicalOrientation is only a summary. */
function layoutOf(fields: Fields): Omit<ImageFile, 'format' | 'read'> {
  const numbers = (names: string[], count?: number): number[] | undefined => {
    const name = names.find((each) => fields.has(each.toLowerCase()))
    return name === undefined ? name : parseNumbers(fields.get(name.toLowerCase())!, name, count)
  }
  const sizes = numbers(['DimSize'])
  if (!sizes) throw new InputError('The header has no DimSize. Export the file again.')
  const rank = sizes.length
  if (rank < 3) throw singleSlice()
  const [channels] = numbers(['ElementNumberOfChannels'], 1) ?? [1]
  const frames = sizes.slice(3).reduce((product, length) => product * length, 1)
  if (frames !== 1 || (channels !== 1 && channels !== 3)) throw seriesOfVolumes(frames * channels)
  const spacing = numbers(['ElementSpacing', 'ElementSize'], rank)
  const origin = numbers(['Offset', 'Position', 'Origin'], rank)
  const matrix = numbers(['TransformMatrix', 'Rotation', 'Orientation'], rank * rank)
  if (!spacing || !origin || !matrix)
    throw new InputError(
      'The header lacks its geometry (ElementSpacing, Offset and TransformMatrix), so its place and orientation are ' +
        'unknown. Export it again with them.',
    )
  const [x, y, z] = [0, 1, 2].map((axis) => vectorAt(matrix.slice(axis * rank), 0))
  return {
    size: vectorAt(sizes, 0),
    voxelToRas: flipWorld(chain(scaling(vectorAt(spacing, 0)), fromColumns(x, y, z, vectorAt(origin, 0)))),
    vectors: channels === 3 ? { planar: false, units: 'lps-mm' } : undefined,
    warnings: [],
  }
}
