import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { applyToPoint, chain, column, rotation, scaling, translation } from '../src/core/geometry/affine.ts'
import { spacingMm, voxelCount } from '../src/core/geometry/grid.ts'
import { normalise } from '../src/core/geometry/vec3.ts'
import { seededRandom } from '../src/core/numeric/random.ts'
import { flipWorld } from '../src/engine/formats/lps.ts'
import { bytesOf } from '../src/engine/formats/volumes/sample-types.ts'

// Small files in the formats that the product reads but does not write.

/** Oblique, and different in every voxel, so that any flip or swap shows. */
export const SAMPLE = {
  size: [6, 5, 4],
  voxelToRas: chain(scaling([0.8, 1.1, 2.5]), rotation([0.2, -0.3, 0.4]), translation([-31.5, 12.25, 44.75])),
  voxels: Int16Array.from({ length: 120 }, (_, index) => 7 * index - 100),
}

export function randomWarp(interpolation, seed = 0, strengthMm = 0.5) {
  const random = seededRandom(seed)
  const grid = {
    size: [6, 7, 6],
    voxelToRas: chain(scaling([4, 3.5, 3.8]), rotation([0.3, 0.2, -0.5]), translation([-10, -8, -9])),
  }
  const vectors = Float64Array.from({ length: 3 * voxelCount(grid) }, () => random.uniform(-strengthMm, strengthMm))
  return { kind: 'displacement', interpolation, field: { ...grid, vectors } }
}

export function put(folder, name, content) {
  const path = join(folder, name)
  mkdirSync(join(path, '..'), { recursive: true })
  writeFileSync(path, content)
  return path
}

export const gzipFile = (path) => put(path, `../${path.split(/[\\/]/).at(-1)}.gz`, gzipSync(readFileSync(path)))

const directionsOf = (matrix) => [0, 1, 2].map((axis) => normalise(column(matrix, axis)))

export function metaImage(volume = SAMPLE, dataFile = 'LOCAL') {
  const voxelToLps = flipWorld(volume.voxelToRas)
  const header = [
    'ObjectType = Image',
    'NDims = 3',
    `TransformMatrix = ${directionsOf(voxelToLps).flat().join(' ')}`,
    `Offset = ${column(voxelToLps, 3).join(' ')}`,
    `ElementSpacing = ${spacingMm(volume).join(' ')}`,
    `DimSize = ${volume.size.join(' ')}`,
    'ElementType = MET_SHORT',
    `ElementDataFile = ${dataFile}\n`,
  ]
  return Buffer.concat([
    Buffer.from(header.join('\n')),
    dataFile === 'LOCAL' ? bytesOf(volume.voxels) : Buffer.alloc(0),
  ])
}

/** For a grid whose axes are at right angles, nearest to x, y and z in turn. */
export async function writeMinc2(path, volume = SAMPLE) {
  const h5 = await import('h5wasm/node')
  await h5.ready
  const file = new h5.File(path, 'w')
  const root = file.create_group('minc-2.0')
  const dimensions = root.create_group('dimensions')
  directionsOf(volume.voxelToRas).forEach((cosines, axis) => {
    const dimension = dimensions.create_dataset({ name: `${'xyz'[axis]}space`, data: [0] })
    const start = cosines.reduce((sum, cosine, n) => sum + cosine * column(volume.voxelToRas, 3)[n], 0)
    dimension.create_attribute('direction_cosines', Float64Array.from(cosines))
    dimension.create_attribute('step', Float64Array.of(spacingMm(volume)[axis]))
    dimension.create_attribute('start', Float64Array.of(start))
  })
  const group = root.create_group('image').create_group('0')
  const image = group.create_dataset({
    name: 'image',
    data: Float32Array.from(volume.voxels),
    shape: volume.size.toReversed(),
  })
  image.create_attribute('dimorder', 'zspace,yspace,xspace')
  file.close()
  return path
}

/** ITK's .mat for one transform. */
export function matlabTransform(type, parameters, fixed) {
  const vector = (name, values) => [
    bytesOf(Int32Array.of(0, values.length, 1, 0, name.length + 1)),
    Buffer.from(`${name}\0`),
    bytesOf(Float64Array.from(values)),
  ]
  return Buffer.concat([...vector(type, parameters), ...vector('fixed', fixed)])
}

/** Explicit little-endian elements, from an object of `ggggeeee: [VR, value]`. A sequence's value is a list of such objects. */
function dicomElements(elements) {
  const header = (tag, ...rest) =>
    Buffer.concat([bytesOf(Uint16Array.of(parseInt(tag.slice(0, 4), 16), parseInt(tag.slice(4), 16))), ...rest])
  const withLength = (body) => [bytesOf(Uint32Array.of(body.length)), body]
  const encode = (vr, value) => {
    if (vr === 'SQ') return Buffer.concat(value.map((item) => header('fffee000', ...withLength(dicomElements(item)))))
    if (vr === 'US') return bytesOf(Uint16Array.of(value))
    if (vr === 'FD') return bytesOf(Float64Array.from(value))
    if (vr === 'OW' || vr === 'OB') return bytesOf(value)
    const text = [value].flat().join('\\')
    return Buffer.from(text.length % 2 ? `${text} ` : text)
  }
  const present = Object.entries(elements).filter(([, element]) => element)
  const encoded = present
    .toSorted(([a], [b]) => a.localeCompare(b))
    .map(([tag, [vr, value, isEncapsulated]]) => {
      const body = encode(vr, value)
      if (isEncapsulated) {
        const items = [
          header('fffee000', Buffer.alloc(4)),
          header('fffee000', ...withLength(body)),
          header('fffee0dd', Buffer.alloc(4)),
        ]
        return header(tag, Buffer.from(`${vr}\0\0`), Buffer.alloc(4, 255), ...items)
      }
      return ['SQ', 'OW'].includes(vr)
        ? header(tag, Buffer.from(`${vr}\0\0`), ...withLength(body))
        : header(tag, Buffer.from(vr), bytesOf(Uint16Array.of(body.length)), body)
    })
  return Buffer.concat(encoded)
}

function dicomGeometry(k, volume = SAMPLE) {
  const voxelToLps = flipWorld(volume.voxelToRas)
  const [dx, dy] = spacingMm(volume)
  return {
    position: applyToPoint(voxelToLps, [0, 0, k]),
    orientation: directionsOf(voxelToLps).slice(0, 2).flat(),
    spacing: [dy, dx],
  }
}

export function dicomFile(elements, volume = SAMPLE) {
  const common = {
    '00020010': ['UI', '1.2.840.10008.1.2.1'],
    '00080060': ['CS', 'MR'],
    '0020000e': ['UI', '2.25.1'],
    '00200011': ['IS', 1],
    '00280010': ['US', volume.size[1]],
    '00280011': ['US', volume.size[0]],
    '00280100': ['US', 16],
    '00280103': ['US', 1],
  }
  return Buffer.concat([Buffer.alloc(128), Buffer.from('DICM'), dicomElements({ ...common, ...elements })])
}

/** `extra` gives further or other elements for a slice, from its index and its pixels. */
export function writeDicomSeries(folder, extra = (_k, _pixels) => ({}), volume = SAMPLE) {
  const area = volume.size[0] * volume.size[1]
  for (let k = 0; k < volume.size[2]; k++) {
    const { position, orientation, spacing } = dicomGeometry(k, volume)
    const pixels = volume.voxels.subarray(k * area, (k + 1) * area)
    const slice = {
      '00200032': ['DS', position],
      '00200037': ['DS', orientation],
      '00280030': ['DS', spacing],
      '7fe00010': ['OW', pixels],
    }
    put(folder, `IM${volume.size[2] - k}`, dicomFile({ ...slice, ...extra(k, pixels) }, volume))
  }
  return folder
}

/** `frame` is the patient's, or the volume's as in Enhanced US, or none as in a cine loop. */
export function multiFrameDicom(frame) {
  const { orientation, spacing } = dicomGeometry(0)
  const groups = (k) => {
    const { position } = dicomGeometry(k)
    return frame === 'patient'
      ? {
          '00209113': ['SQ', [{ '00200032': ['DS', position] }]],
          '00209116': ['SQ', [{ '00200037': ['DS', orientation] }]],
        }
      : {
          '0020930e': ['SQ', [{ '00209301': ['FD', position] }]],
          '0020930f': ['SQ', [{ '00209302': ['FD', orientation] }]],
        }
  }
  return dicomFile({
    '00080060': ['CS', 'US'],
    '00280008': ['IS', SAMPLE.size[2]],
    52009229: ['SQ', [{ '00289110': ['SQ', [{ '00280030': ['DS', spacing] }]] }]],
    52009230: frame && ['SQ', Array.from({ length: SAMPLE.size[2] }, (_, k) => groups(k))],
    '7fe00010': ['OW', SAMPLE.voxels],
  })
}
