import type { FieldUnits } from '../../../core/cases/choices.ts'
import { chain, fromColumns, scaling } from '../../../core/geometry/affine.ts'
import { perAxis, vectorAt, type Vec3 } from '../../../core/geometry/vec3.ts'
import { InputError } from '../../../core/job/input-error.ts'
import { TRUNCATED } from '../../files/about-file.ts'
import { parseNumbers, quoted } from '../numbers.ts'
import { millimetresIn } from '../units.ts'
import { seriesOfVolumes, singleSlice, type ImageFile } from './image-file.ts'
import { bytesPerSample, type SampleType } from './sample-types.ts'
import { readStoredVoxels, type StoredVoxels } from './stored-voxels.ts'
import { fieldsOf, findDataFile, headerText, resolveSkip } from './text-header.ts'

type Fields = Map<string, string>

const TYPE_SPELLINGS: Record<SampleType, RegExp> = {
  int8: /^(signed char|int8(_t)?)$/,
  uint8: /^(uchar|unsigned char|uint8(_t)?)$/,
  int16: /^((signed )?short( int)?|int16(_t)?)$/,
  uint16: /^(ushort|unsigned short( int)?|uint16(_t)?)$/,
  int32: /^((signed )?int|int32(_t)?)$/,
  uint32: /^(uint|unsigned int|uint32(_t)?)$/,
  int64: /^(longlong|(signed )?long long( int)?|int64(_t)?)$/,
  uint64: /^(ulonglong|unsigned long long( int)?|uint64(_t)?)$/,
  float32: /^float$/,
  float64: /^double$/,
}

const SPACES: { spelling: RegExp; toRas: Vec3; vectorUnits: FieldUnits | null }[] = [
  { spelling: /^(ras|right.anterior.superior)$/i, toRas: [1, 1, 1], vectorUnits: 'ras-mm' },
  { spelling: /^(las|left.anterior.superior)$/i, toRas: [-1, 1, 1], vectorUnits: null },
  { spelling: /^(lps|left.posterior.superior)$/i, toRas: [-1, -1, 1], vectorUnits: 'lps-mm' },
]

export async function openNrrd(path: string): Promise<ImageFile> {
  const { fields, description, storage } = await readNrrdHeader(path)
  const { count, ...layout } = layoutOf(fields)
  const stored = await storage(count)
  return {
    ...layout,
    format: 'NRRD',
    parts: [path, stored.range.path],
    warnings: [],
    description,
    read: (signal) => readStoredVoxels(stored, signal),
  }
}

export async function readNrrdHeader(
  path: string,
): Promise<{ fields: Fields; description: string; storage: (count: number) => Promise<StoredVoxels> }> {
  const text = await headerText(path)
  if (!/^NRRD000[1-5]/.test(text)) throw new InputError('This is not a NRRD file, despite its name. Check its format.')
  const blankLine = /\n\r?\n/.exec(text)
  const header = text.slice(0, blankLine?.index)
  const fields = fieldsOf(header, ': ')
  const dataFile = fields.get('datafile')
  if (!blankLine && !dataFile) throw new InputError(TRUNCATED)
  const start = blankLine && !dataFile ? blankLine.index + blankLine[0].length : 0
  const description = header.match(/^#.*/gm)?.join('\n') ?? ''
  return { fields, description, storage: (count) => storageOf(path, fields, start, count) }
}

async function storageOf(path: string, fields: Fields, start: number, count: number): Promise<StoredVoxels> {
  const dataFile = fields.get('datafile')
  const typeName = required(fields, 'type').toLowerCase()
  const type = (Object.keys(TYPE_SPELLINGS) as SampleType[]).find((name) => TYPE_SPELLINGS[name].test(typeName))
  if (!type) throw new InputError(`Its voxel type, ${quoted(typeName)}, is not known. Export it as grey levels.`)
  const encoding = required(fields, 'encoding').toLowerCase()
  if (!['raw', 'gzip', 'gz'].includes(encoding))
    throw new InputError(`Its encoding, ${quoted(encoding)}, is not supported. Save it as raw or gzip.`)
  const endian = bytesPerSample(type) === 1 ? 'little' : required(fields, 'endian').toLowerCase()
  if (endian !== 'little' && endian !== 'big') throw new InputError('Its "endian" line must say little or big.')
  if (Number(fields.get('lineskip') ?? 0) !== 0)
    throw new InputError('Its "line skip" is not supported. Save it as one .nrrd file.')
  const range = {
    path: dataFile ? await findDataFile(path, dataFile) : path,
    start,
    compressed: encoding !== 'raw',
  }
  const skip = await resolveSkip(range, Number(fields.get('byteskip') ?? 0), { count, type })
  return { range, skip, count, type, littleEndian: endian === 'little' }
}

function required(fields: Fields, name: string): string {
  const value = fields.get(name.replace(' ', ''))
  if (!value) throw new InputError(`The header has no "${name}" line. Export the file again, with its geometry.`)
  return value
}

/** A list such as `none (1,0,0) (0,1,0)`, with null for an axis that is not in space. */
function vectorsOf(fields: Fields, name: string): (Vec3 | null)[] {
  return Array.from(required(fields, name).matchAll(/\(([^()]*)\)|none/g), ([, numbers]) =>
    numbers === undefined ? null : vectorAt(parseNumbers(numbers.replaceAll(',', ' '), `A vector of "${name}"`, 3), 0),
  )
}

function layoutOf(fields: Fields): Pick<ImageFile, 'size' | 'voxelToRas' | 'vectors'> & { count: number } {
  const sizes = parseNumbers(required(fields, 'sizes'), 'The "sizes" line')
  if (sizes.length < 3) throw singleSlice()
  const space = SPACES.find(({ spelling }) => spelling.test(fields.get('space') ?? ''))
  if (!space)
    throw new InputError(
      'The header names no anatomical space (RAS, LAS or LPS), so left cannot be told from right. ' +
        'Export it again with its orientation.',
    )
  const directions = vectorsOf(fields, 'space directions')
  const [origin] = vectorsOf(fields, 'space origin')
  const axes = directions.filter((direction) => direction !== null)
  if (directions.length !== sizes.length || axes.length !== 3 || !origin)
    throw new InputError('Its "space directions" and "space origin" do not describe three axes. Export the file again.')
  const spatialSizes = sizes.filter((_, axis) => directions[axis])
  const frames = sizes.reduce((product, length, axis) => product * (directions[axis] ? 1 : length), 1)
  const isField = frames === 3 && sizes.length === 4 && !(directions[0] && directions[3])
  if (frames !== 1 && !isField) throw seriesOfVolumes(frames)

  const units = Array.from(fields.get('spaceunits')?.matchAll(/"([^"]*)"/g) ?? [], ([, unit]) => millimetresIn(unit))
  const toRasMm = scaling(perAxis((axis) => space.toRas[axis] * (units[axis] ?? 1)))
  const frame = fields.has('measurementframe') ? vectorsOf(fields, 'measurement frame').join() : null
  const inSpaceMm = (frame === null || frame === '1,0,0,0,1,0,0,0,1') && units.every((unit) => unit === 1)
  const statesVectors = inSpaceMm && /vector/i.test(fields.get('kinds') ?? '')
  return {
    size: vectorAt(spatialSizes, 0),
    voxelToRas: chain(fromColumns(axes[0], axes[1], axes[2], origin), toRasMm),
    vectors: isField ? { planar: !directions[3], units: statesVectors ? space.vectorUnits : null } : undefined,
    count: sizes.reduce((product, length) => product * length, 1),
  }
}
