import { statSync } from 'node:fs'
import type { Dataset, File } from 'h5wasm/node'
import type { Voxels } from '../../../core/geometry/volume.ts'
import { InputError } from '../../../core/job/input-error.ts'
import { TRUNCATED } from '../../files/about-file.ts'
import { findDataset, numbersIn, withHdf5 } from '../isolation/hdf5.ts'
import { MAX_DEFLATE_RATIO } from '../volumes/check-promise.ts'
import type { ImageFile } from '../volumes/image-file.ts'
import { allocateVoxels, blankInfinities, storeReal } from '../volumes/real-values.ts'
import { integerType, numbersOf, type Samples, type SampleType } from '../volumes/sample-types.ts'
import { MAX_REAL_BOUNDS, mincLayout, mincScaling, type Attributes, type RealBound } from './minc-header.ts'

const IMAGE_GROUP = 'minc-2.0/image/0'
const HDF5_CLASS = { integer: 0, float: 1 }
const SLAB_SAMPLES = 2 ** 20
const ATTRIBUTES_USED = /^(dimorder|complete|valid_\w+|spacing|direction_cosines|step|start|units)$/

export function decodeMinc2(path: string): Promise<Omit<ImageFile, 'format' | 'read'> & { voxels: Voxels }> {
  return withHdf5(path, (file) => {
    const image = findDataset(file, `${IMAGE_GROUP}/image`)
    if (!image) throw new InputError('This HDF5 file holds no MINC image. Check that it is the right file.')
    const { total_size: count, size: width, chunks } = image.metadata
    const shape = image.shape ?? []
    const names = dimensionNames(image)
    if (names.length !== shape.length) throw new InputError('It does not name its dimensions. Export the file again.')
    const dimensions = names.map((name, n) => ({
      name,
      length: shape[n],
      attributes: attributesOf(findDataset(file, `minc-2.0/dimensions/${name}`)),
    }))
    const header = { dimensions, type: typeOf(image), attributes: attributesOf(image) }
    const layout = mincLayout(header)
    if (count * width > statSync(path).size * (chunks ? MAX_DEFLATE_RATIO : 1)) throw new InputError(TRUNCATED)

    const scaling = mincScaling(header, boundOf(file, 'image-min'), boundOf(file, 'image-max'))
    const voxels = allocateVoxels(header.type, scaling, count)
    // Slabs of whole chunks: no chunk is inflated twice, and the library's memory stays small.
    const axis = Math.max(
      0,
      shape.findIndex((length) => length > 1),
    )
    const [sliceSamples, chunkDepth] = [count / shape[axis], chunks?.[axis] ?? 1]
    const depth = chunkDepth * Math.ceil(SLAB_SAMPLES / sliceSamples / chunkDepth)
    for (let first = 0; first < shape[axis]; first += depth) {
      const slab = image.slice(shape.map((length, n) => (n === axis ? [first, Math.min(length, first + depth)] : [])))
      storeReal(slab as Samples, voxels, first * sliceSamples, scaling)
    }
    blankInfinities(voxels)
    return { ...layout, voxels }
  })
}

function attributesOf(dataset: Dataset | null): Attributes {
  const used = Object.entries(dataset?.attrs ?? {}).filter(([name]) => ATTRIBUTES_USED.test(name))
  return Object.fromEntries(
    used.map(([name, { json_value: value }]) => [name, typeof value === 'string' ? value : [value].flat().map(Number)]),
  )
}

function dimensionNames(dataset: Dataset): string[] {
  const { dimorder } = attributesOf(dataset)
  return typeof dimorder === 'string' ? dimorder.split(',') : []
}

function boundOf(file: File, name: string): RealBound | null {
  const dataset = findDataset(file, `${IMAGE_GROUP}/${name}`)
  if (!dataset) return null
  const dimensions = dimensionNames(dataset).slice(0, dataset.shape?.length)
  return { dimensions, values: numbersOf(numbersIn(dataset, MAX_REAL_BOUNDS)) }
}

function typeOf({ metadata: { type, size, signed } }: Dataset): SampleType {
  if (type === HDF5_CLASS.float && (size === 4 || size === 8)) return size === 4 ? 'float32' : 'float64'
  const integer = type === HDF5_CLASS.integer && integerType(signed, 8 * size)
  if (!integer) throw new InputError('Its voxels are not plain numbers. Export it as grey levels.')
  return integer
}
