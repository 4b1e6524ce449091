import { expect, test } from 'vitest'
import { applyToPoint, chain, RAS_TO_LPS, scaling, translation } from '../../geometry/affine.ts'
import { rasOfIndex, voxelCount } from '../../geometry/grid.ts'
import { affineTransform, IDENTITY_TRANSFORM } from '../../geometry/transform.ts'
import { add, distance } from '../../geometry/vec3.ts'
import { findSlips } from './find-slips.ts'
import { slipsOfMeasuredErrors } from './swapped-landmarks.ts'

/** A textured ball in a box of 30³ voxels. */
function ball(centre, radiusMm, spacing, background = 0) {
  const voxelToRas = chain(translation([-15, -15, -15]), scaling([spacing, spacing, spacing]), translation(centre))
  const grid = { size: [30, 30, 30], voxelToRas }
  const valueAt = (index) => (distance(rasOfIndex(grid, index), centre) < radiusMm ? 20 + (index % 97) : background)
  return { ...grid, voxels: Float32Array.from({ length: voxelCount(grid) }, (_, index) => valueAt(index)) }
}

const [mri, us] = [ball([60, 60, 0], 70, 6), ball([80, 70, 10], 25, 2)]
const landmarks = [
  [80, 70, 10],
  [90, 75, 5],
  [72, 60, 18],
].map((point, n) => ({ label: `${n + 1}`, us: point, mri: add(point, [2, 1, 0]) }))
const clean = { files: { mri: 'a.nii', us: 'b.nii' }, mri, us, usToMri: IDENTITY_TRANSFORM, landmarks }
const moved = (volume, matrix) => ({ ...volume, voxelToRas: chain(volume.voxelToRas, matrix) })
const withVoxels = (volume, change) => ({ ...volume, voxels: volume.voxels.map(change) })
const through = (matrix) => ({
  files: { ...clean.files, transform: 'a.tfm' },
  usToMri: affineTransform(matrix),
  landmarks: [],
})
const flip = (point) => applyToPoint(RAS_TO_LPS, point)
const far = translation([300, 0, 0])
const slipsWith = (change) => findSlips({ ...clean, ...change })

test.for([
  ['clean', {}],
  ['with a grey background', { us: ball([80, 70, 10], 25, 2, 7) }],
  ['with a background of NaN', { us: ball([80, 70, 10], 25, 2, NaN) }],
  ['with the MRI cropped to less than the sweep', { mri: ball([80, 70, 10], 99, 1.2) }],
])('a case %s raises no alarm', ([, change]) => {
  expect(slipsWith(change)).toEqual([])
})

test.for([
  [/empty or constant: every voxel is 0/, { us: withVoxels(us, () => 0) }],
  [/empty or constant: every voxel is NaN/, { mri: withVoxels(mri, () => NaN) }],
  [/a mask/, { mri: withVoxels(mri, Math.sign) }],
  [/given twice/, { us: structuredClone(mri) }],
])('certainty refuses: %s', ([cause, change]) => {
  expect(() => slipsWith(change)).toThrow(cause)
})

test.for([
  [/label map/, { mri: withVoxels(mri, (value) => value % 4) }],
  [/may be swapped: the "MRI" is shaped like a sweep/, { mri: us, us: mri }],
  [
    /may be swapped, to judge by the names/,
    { files: { mri: 'C:\\mri\\Case1-US-before.nii', us: 'us/Case1-FLAIR.nii' } },
  ],
  [/not be in millimetres/, { us: moved(us, scaling([0.001, 0.001, 0.001])) }],
  [/do not overlap.*different frames/, { us: moved(us, far) }],
  [/do not overlap.*RAS and LPS/, { us: moved(us, RAS_TO_LPS) }],
  [/do not overlap.*other direction/, { us: moved(us, far), ...through(far) }],
  [/do not overlap.*already be applied/, through(far)],
  [/mirror image/, through(scaling([1, 1, -1]))],
  [
    /1 of 4 ultrasound landmarks lie outside the sweep \(far\)/,
    { landmarks: [...landmarks, { label: 'far', mri: [60, 60, 0], us: [0, 0, 0] }] },
  ],
  [/outside the sweep.*LPS/, { landmarks: landmarks.map((pair) => ({ ...pair, us: flip(pair.us) })) }],
  [/outside the MRI.*LPS/, { landmarks: landmarks.map((pair) => ({ ...pair, mri: flip(pair.mri) })) }],
  [
    /columns are probably swapped/,
    { landmarks: landmarks.map((pair) => ({ ...pair, us: applyToPoint(far, pair.us) })) },
  ],
  [/same points/, { landmarks: landmarks.map((pair) => ({ ...pair, mri: pair.us })) }],
])('suspicion warns: %s', ([cause, change]) => {
  expect(slipsWith(change)).toContainEqual(expect.stringMatching(cause))
})

test('landmarks that point against the estimate are called swapped, unless they are within their own noise', () => {
  const slips = (measured, estimated) =>
    slipsOfMeasuredErrors(
      Array(3).fill({ measuredVectorMm: [measured, 0.3, 0], estimate: { vectorMm: [estimated, 0, 0] } }),
    )
  expect(slips(-5, 4)).toEqual([expect.stringContaining('swapped')])
  expect(slips(5, 4)).toEqual([])
  expect(slips(-1, 1)).toEqual([])
})
