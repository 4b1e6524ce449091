import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { expectNear, frames } from '../../../test/arbitraries.ts'
import { matlabTransform, put, randomWarp } from '../../../test/format-samples.ts'
import { scratchFolder } from '../../../test/run-cli.ts'
import { fileRegistration } from '../../core/work/fresh-work.ts'
import { reversedFiles } from '../../core/work/work-sources.ts'
import { applyToPoint, chain, IDENTITY, rotation, scaling, translation } from '../../core/geometry/affine.ts'
import { affineTransform, chainTransforms, invertTransform, pointMapper } from '../../core/geometry/transform.ts'
import { directedTransform } from '../cases/directed-transform.ts'
import { formatNiftiHeader } from './nifti/nifti-header.ts'
import { readTransform } from './read-transform.ts'
import { sampledField } from './transforms/steps.ts'
import { bytesOf } from './volumes/sample-types.ts'
import { writeTransform } from './write-transform.ts'
import { writeVectorField } from './write-volume.ts'

const PROBES = [
  [2, 2, 2],
  [2.5, 3.3, 2.8],
  [3.1, 4, 1.7],
].map((node) => applyToPoint(randomWarp('linear').field.voxelToRas, node))
const mapped = (transform, points = PROBES) => points.map(pointMapper(transform))
const load = async (path, options = {}, images) =>
  directedTransform(path, await readTransform(path, options), options.transformDirection, images)

test.for(['tfm', 'xfm'])('any registration survives a round trip through .%s', async (extension) => {
  const path = join(scratchFolder(), `décalage 50%.${extension}`)
  const warps = fc.tuple(fc.constantFrom('linear', 'bspline', 'cubic'), fc.nat(), fc.boolean())
  const property = fc.property(frames, fc.option(warps), async (matrix, choice) => {
    const warp = choice && randomWarp(choice[0], choice[1])
    const steps = warp ? [choice[2] ? invertTransform(warp) : warp] : []
    const usToMri = chainTransforms(...steps, affineTransform(matrix))
    await writeTransform(path, usToMri)
    // A kind of warp that the format lacks is sampled.
    const isExact = !warp || (extension === 'xfm' ? choice[0] === 'cubic' : choice[0] !== 'cubic' && !choice[2])
    expectNear(mapped((await load(path)).usToMri), mapped(usToMri), isExact ? 1e-4 : 0.2)
  })
  await fc.assert(property, { seed: 4, numRuns: 10 })
})

test('a displacement field survives a round trip', async () => {
  const [path, warp] = [join(scratchFolder(), 'field.nii.gz'), randomWarp('linear')]
  await writeVectorField(path, warp.field)
  expectNear(mapped((await load(path)).usToMri), mapped(warp), 1e-4)
})

test('a field that is too dense for text is thinned', () => {
  const size = [200, 100, 100]
  const vectors = new Float32Array(3 * 2e6).map((_, at) => (at % 3 ? 1 : ((at / 3) % 200) / 100))
  const dense = {
    kind: 'displacement',
    interpolation: 'linear',
    field: { size, voxelToRas: translation([-50, -50, -50]), vectors },
  }
  const field = sampledField(dense, false)
  expect(field.size).toEqual([159, 80, 80])
  expectNear(mapped({ ...dense, field }), mapped(dense), 1e-4)
})

test('ITK files are in LPS and turn about their centre', async () => {
  const path = put(
    scratchFolder(),
    'a.mat',
    matlabTransform('Euler3DTransform_double_3_3', [0, 0, Math.PI / 2, 1, 2, 3], [10, 0, 0]),
  )
  expectNear(mapped((await load(path)).usToMri, [[-11, 0, 0]]), [[-11, -3, 3]])
})

test('the assumed direction is stated, and the other can be chosen', async () => {
  const path = join(scratchFolder(), 'a.tfm')
  await writeTransform(path, affineTransform(translation([1, 2, 3])))
  expect((await load(path)).warnings).toEqual([expect.stringContaining('--transform-direction mri-to-us')])
  const other = await load(path, { transformDirection: 'mri-to-us' })
  expectNear(other.usToMri.matrix, translation([-1, -2, -3]))
  expect(other.warnings).toEqual([])
})

test.for([
  '1 0 0 1.5\n0 1 0 2\n0 0 1 3\n0 0 0 1\n',
  'Registration\r\n1;0;0;1,5\r\n0;1;0;2\r\n0;0;1;3\r\n0;0;0;1',
  '# usToMri\n[[1., 0., 0., 1.5e0],\n [0., 1., 0., 2.],\n [0., 0., 1., 3.],\n [0., 0., 0., 1.]]',
  '1 0 0 1.5 0 1 0 2 0 0 1 3 0 0 0 1',
])('the bare matrix %j needs its direction', async (text) => {
  const path = put(scratchFolder(), 'a.txt', text)
  await expect(load(path)).rejects.toMatchObject({ question: { field: 'transformDirection' } })
  expectNear((await load(path, { transformDirection: 'us-to-mri' })).usToMri.matrix, translation([1.5, 2, 3]))
  expectNear((await readTransform(path, { matrixSpace: 'lps' })).transform.matrix, translation([-1.5, -2, 3]))
})

test.for([0, 1])(
  "a field in voxels, with sform code %i, maps one image's indices to the other's",
  async (sformCode) => {
    const header = formatNiftiHeader({
      sizeofHdr: [348],
      magic: [...Buffer.from('n+1')],
      dim: [4, 2, 2, 2, 3],
      datatype: [16],
      voxOffset: [352],
      sformCode: [sformCode],
      srow: IDENTITY,
    })
    const planes = Float32Array.from({ length: 24 }, (_, at) => [1, -2, 0.5][at >> 3])
    const path = put(scratchFolder(), 'disp.nii', Buffer.concat([header, bytesOf(planes)]))
    await expect(load(path)).rejects.toMatchObject({ question: { field: 'fieldUnits' } })
    const us = { size: [2, 2, 2], voxelToRas: chain(scaling([0.5, -0.5, 2]), translation([9, 8, 7])) }
    const mri = { size: [2, 2, 2], voxelToRas: rotation([0.1, 0.2, 0.3], [5, 5, 5]) }
    const { usToMri } = await load(path, { fieldUnits: 'voxels' }, { us, mri })
    expectNear(mapped(usToMri, [applyToPoint(us.voxelToRas, [1, 0, 1])]), [applyToPoint(mri.voxelToRas, [2, -2, 1.5])])
    const files = { mri: 'mri', us: 'us', transform: path, fieldUnits: 'voxels' }
    const reversed = await load(path, reversedFiles(files, fileRegistration({ files, usToMri })), { us, mri })
    expectNear(mapped(reversed.usToMri, [applyToPoint(us.voxelToRas, [2, -2, 1.5])]), [
      applyToPoint(mri.voxelToRas, [1, 0, 1]),
    ])
    await expect(load(path, { fieldUnits: 'voxels' }, { us: { ...us, size: [3, 3, 3] }, mri })).rejects.toThrow(
      /needs the grid/,
    )
  },
)

test.for([
  [/transposed/, 'a.txt', '1 0 0 0\n0 1 0 0\n0 0 1 0\n5 6 7 1'],
  [/flattens/, 'a.txt', '1 0 0 0\n1 0 0 0\n0 0 1 0\n0 0 0 1'],
  [/FSL/, 'a.mat', '1 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 0 1'],
  [/elastix/, 'a.txt', '(Transform "EulerTransform")\n(TransformParameters 0 0 0 0 0 0)'],
  [
    /not supported/,
    'a.xfm',
    'MNI Transform File\nTransform_Type = Thin_Plate_Spline_Transform;\nNumber_Dimensions = 3;',
  ],
  [/how they combine/, 'a.tfm', 'Transform: IdentityTransform_double_3_3\n'.repeat(2)],
])('a transform is refused: %s', async ([cause, name, text]) => {
  await expect(readTransform(put(scratchFolder(), name, text))).rejects.toThrow(cause)
})
