import { NetCDFReader, type Attribute, type Header, type Variable } from 'netcdfjs'
import { voxelCount } from '../../../core/geometry/grid.ts'
import { InputError } from '../../../core/job/input-error.ts'
import { peek, readAt, type ByteRange } from '../../files/byte-reader.ts'
import { checkPromise } from '../volumes/check-promise.ts'
import type { ImageFile } from '../volumes/image-file.ts'
import { bytesPerSample, numbersOf, samplesOf, type SampleType } from '../volumes/sample-types.ts'
import { readStoredVoxels } from '../volumes/stored-voxels.ts'
import {
  MAX_REAL_BOUNDS,
  mincLayout,
  mincScaling,
  type Attributes,
  type MincHeader,
  type RealBound,
} from './minc-header.ts'

const MAX_HEADER_BYTES = 4e6
const DAMAGED = 'Its MINC1 header is truncated or damaged. Copy or export the file again.'

const NETCDF_TYPES: Partial<Record<string, SampleType>> = {
  byte: 'uint8',
  short: 'int16',
  int: 'int32',
  float: 'float32',
  double: 'float64',
}

/** netcdfjs reads the header only: its own reading of voxels is far too slow. */
export async function openMinc1(range: ByteRange): Promise<ImageFile> {
  const netcdf = parseNetcdf(await peek(range, MAX_HEADER_BYTES))
  const variableNamed = (name: string): Variable | undefined => netcdf.variables.find((each) => each.name === name)
  const dimensionsOf = ({ dimensions }: Variable): MincHeader['dimensions'] =>
    dimensions.map((id) => {
      if (!netcdf.dimensions[id]) throw new InputError(DAMAGED)
      const { name, size } = netcdf.dimensions[id]
      return { name, length: size || netcdf.recordDimension.length, attributes: attributesOf(variableNamed(name)) }
    })
  const boundNamed = async (name: string): Promise<RealBound | null> => {
    const variable = variableNamed(name)
    if (!variable) return null
    const [dimensions, type] = [dimensionsOf(variable), typeOf(variable)]
    const count = dimensions.reduce((product, { length }) => product * length, 1)
    if (count > MAX_REAL_BOUNDS) throw new InputError(DAMAGED)
    const bytes = await readAt(range, variable.offset, count * bytesPerSample(type))
    return { dimensions: dimensions.map(({ name }) => name), values: numbersOf(samplesOf(bytes, type, false)) }
  }

  const image = variableNamed('image')
  if (!image) throw new InputError('This netCDF file holds no MINC image. Check that it is the right file.')
  const header = { dimensions: dimensionsOf(image), type: typeOf(image), attributes: attributesOf(image) }
  const layout = mincLayout(header)
  if (image.record && netcdf.recordDimension.length !== 1)
    throw new InputError('Its slices are stored as netCDF records. Convert it with "mincconvert -2".')
  const count = voxelCount(layout) * (layout.vectors ? 3 : 1)
  const imageEnd = image.offset + count * bytesPerSample(header.type)
  const fileEnd = netcdf.variables.reduce(
    (end, variable) => (variable === image || variable.record ? end : Math.max(end, variable.offset + variable.size)),
    imageEnd,
  )
  return {
    ...layout,
    format: 'MINC1',
    description: netcdf.globalAttributes?.find(({ name }) => name === 'history')?.value.toString(),
    async read(signal) {
      await checkPromise(range, fileEnd)
      const scaling = mincScaling(header, await boundNamed('image-min'), await boundNamed('image-max'))
      const place = { range, skip: image.offset, trailing: fileEnd - imageEnd }
      return readStoredVoxels({ ...place, count, type: header.type, littleEndian: false, scaling }, signal)
    },
  }
}

function parseNetcdf(bytes: Buffer): Header {
  try {
    // A copy, because the library reads past the end of a view.
    const { header } = new NetCDFReader(new Uint8Array(bytes))
    return { ...header, dimensions: header.dimensions ?? [], variables: header.variables ?? [] }
  } catch (cause) {
    throw new InputError(DAMAGED, { cause })
  }
}

function attributesOf(variable: Variable | undefined): Attributes {
  const attributes: Attribute[] = variable?.attributes ?? []
  return Object.fromEntries(
    attributes.map(({ name, value }) => [
      name,
      typeof value === 'string' ? value.replaceAll('\0', '') : [value].flat(),
    ]),
  )
}

/** netCDF has no unsigned integers, so MINC says which are. */
function typeOf(variable: Variable): SampleType {
  const type = NETCDF_TYPES[variable.type]
  if (!type) throw new InputError(DAMAGED)
  const { signtype } = attributesOf(variable)
  if (typeof signtype !== 'string') return type
  return type.replace(/^u?int/, signtype.startsWith('unsigned') ? 'uint' : 'int') as SampleType
}
