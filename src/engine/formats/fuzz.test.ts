import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import {
  matlabTransform,
  metaImage,
  multiFrameDicom,
  put,
  randomWarp,
  SAMPLE,
  writeDicomSeries,
  writeMinc2,
} from '../../../test/format-samples.ts'
import { scratchFolder } from '../../../test/run-cli.ts'
import { affineTransform, chainTransforms, pointMapper } from '../../core/geometry/transform.ts'
import { InputError } from '../../core/job/input-error.ts'
import { seededRandom } from '../../core/numeric/random.ts'
import { readAny } from './read-any.ts'
import { writeLandmarks } from './write-landmarks.ts'
import { writeTransform } from './write-transform.ts'
import { writeVectorField, writeVolume } from './write-volume.ts'

const ROUNDS = Number(process.env.SHIFTSCOPE_FUZZ_ROUNDS ?? 50)
/** Each read of HDF5 starts a thread. */
const HDF5_SHARE = 1 / 50
const HEADER_BYTES = 900
const WORDS = [
  '-1',
  '0',
  '1e999',
  'NaN',
  '99999999999',
  '',
  '\n',
  '"',
  ';',
  ',',
  '=',
  '(',
  '#',
  'none',
  '__proto__',
  '\0',
]
const INTEGERS = [
  '00000000',
  'ffffffff',
  '7fffffff',
  'ffffff7f',
  '00000080',
  '0000c07f',
  '00000001',
  '01000000',
  '01ffffff',
]

const pairs = [1, 2, 3].map((n) => ({ label: `p ${n}`, mri: [n, -2.5, 3], us: [4, 5.25, -n] }))
const affine = affineTransform(SAMPLE.voxelToRas)
const { field } = randomWarp('cubic')
const smallField = { ...field, size: [4, 4, 4], vectors: field.vectors.slice(0, 192) }
const warped = (interpolation) => chainTransforms(affine, { kind: 'displacement', interpolation, field: smallField })
const holding = (content) => (path) => writeFileSync(path, content)

const SEEDS = {
  'a.nii': (path) => writeVolume(path, SAMPLE),
  'a.nii.gz': (path) => writeVolume(path, SAMPLE),
  'field.nii': (path) => writeVectorField(path, smallField),
  'a.mnc': (path) => writeVolume(path, SAMPLE),
  'a.mnc.gz': (path) => writeVolume(path, SAMPLE),
  'hdf5.mnc': (path) => writeMinc2(path),
  'a.nrrd': (path) => writeVolume(path, SAMPLE),
  'a.mha': holding(metaImage()),
  IM2: (path) => writeDicomSeries(join(path, '..')),
  'patient.dcm': holding(multiFrameDicom('patient')),
  'volume.dcm': holding(multiFrameDicom('volume')),
  'a.tag': (path) => writeLandmarks(path, pairs),
  'a.csv': (path) => writeLandmarks(path, pairs),
  'a.fcsv': holding('# CoordinateSystem = LPS\n# columns = id,x,y,z,label\n1,1.5,2,3,"a, b"\n2,4,5,6,c\n'),
  'a.mrk.json': holding(
    JSON.stringify({ markups: [{ coordinateUnits: 'mm', controlPoints: [{ label: 'a', position: [1, 2, 3] }] }] }),
  ),
  'affine.tfm': (path) => writeTransform(path, affine),
  'composite.tfm': (path) => writeTransform(path, warped('bspline')),
  'a.xfm': (path) => writeTransform(path, warped('cubic')),
  'a.mat': holding(matlabTransform('Similarity3DTransform_double_3_3', [0.1, 0.2, 0.3, 4, 5, 6, 1.1], [7, 8, 9])),
  'matrix.txt': holding('1 0 0 1.5\n0 1 0 2\n0 0 1 3\n0 0 0 1\n'),
}

function mutated(bytes, random) {
  const pick = (list) => list[random.index(list.length)]
  const at = random.index(pick([bytes.length, Math.min(bytes.length, HEADER_BYTES)]))
  const splice = (start, count, inserted) =>
    Buffer.concat([bytes.subarray(0, start), inserted, bytes.subarray(start + count)])
  return pick([
    () => splice(at, 1, Buffer.of(random.index(256))),
    () => splice(at, 1, Buffer.of(bytes[at] ^ (1 << random.index(8)))),
    () => splice(at & ~3, 4, Buffer.from(pick(INTEGERS), 'hex')),
    () => splice(at, random.index(12), Buffer.from(pick(WORDS))),
    () => splice(at, 0, bytes.subarray(random.index(bytes.length)).subarray(0, 60)),
    () => bytes.subarray(0, at),
  ])()
}

function coordinatesOf(file) {
  if (file.kind === 'volume') return file.volume.voxelToRas
  return file.kind === 'landmarks' ? [file.points, file.points2 ?? []].flat(2) : pointMapper(file.transform)([1, 2, 3])
}

test.for(Object.keys(SEEDS))(
  'a damaged %s is read or refused with a cause',
  { timeout: 1200 * ROUNDS },
  async (name) => {
    const folder = scratchFolder()
    const path = join(folder, name)
    await SEEDS[name](path)
    await readAny(path)
    const original = readFileSync(path)
    for (let round = 0; round < ROUNDS * (name.startsWith('hdf5') ? HDF5_SHARE : 1); round++) {
      const random = seededRandom(name, round)
      let bytes = original
      for (let count = random.index(3); count >= 0; count--) bytes = mutated(bytes, random)
      const outcome = await readAny(put(folder, name, bytes)).catch((error) => error)
      if (outcome instanceof InputError) expect(outcome.message, `round ${round}`).toMatch(new RegExp(`${name}: .{20}`))
      else if (outcome instanceof Error) throw new Error(`Round ${round} crashed`, { cause: outcome })
      else expect(coordinatesOf(outcome).every(Number.isFinite), `round ${round}`).toBe(true)
    }
  },
)
