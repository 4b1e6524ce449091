import { mean, median, sampleCorrelation } from 'simple-statistics'
import { expect, test } from 'vitest'
import { dataPath, hasData } from '../../../test/shared-data.ts'
import { expectSoundSweep, valueAt } from '../../../test/simulation-checks.ts'
import { createJob } from '../../engine/compute/create-job.ts'
import { WorkerPool } from '../../engine/compute/pool.ts'
import { readVolume } from '../../engine/formats/read-volume.ts'
import { rotation } from '../geometry/affine.ts'
import { rasOfIndex, voxelCount } from '../geometry/grid.ts'
import { pointMapper, type PointMapper } from '../geometry/transform.ts'
import { distance, length } from '../geometry/vec3.ts'
import { centredGrid } from './grids.ts'
import { forEachVoxel } from './layers.ts'
import { simulatePatient } from './simulate-patient.ts'
import { trueErrors } from './true-errors.ts'

/** An oval brain crossed by dark sheets, with a round tumour, on an oblique grid. */
function toyBrain() {
  const grid = centredGrid([100, 120, 96], 1.5, rotation([0.1, 0, 0.05]))
  const [mri, tumour] = [0, 1].map(() => ({ ...grid, voxels: new Uint8Array(voxelCount(grid)) }))
  forEachVoxel(grid, 0, grid.size[2], (index, x, y, z) => {
    if (Math.hypot(x / 65, y / 80, z / 60) > 1) return
    const fold = Math.sin(x / 4 + Math.sin(y / 9)) + Math.sin(y / 5) + Math.sin(z / 4.5)
    mri.voxels[index] = 100 - 50 * Math.exp(-8 * fold * fold)
    tumour.voxels[index] = Math.hypot(x - 30, y, z - 20) < 12 ? 4 : 0
  })
  return { mri, anatomy: mri, tumour }
}
const brain = toyBrain()

test('the echoes line up with the anatomy through the truth, and not as acquired', async () => {
  const patient = await simulatePatient(brain, { seed: 1, shift: { meanMm: 12, rotationDegrees: 10 } }, createJob())
  expectSoundSweep(patient)
  expect(mean(trueErrors(patient))).toBeCloseTo(12, 0)
  const { us } = patient
  const inside = Array.from({ length: us.voxels.length / 53 }, (_, n) => 53 * n).filter((index) => us.voxels[index])
  const agreement = (usToMri: PointMapper) =>
    sampleCorrelation(
      inside.map((index) => us.voxels[index]),
      inside.map((index) => valueAt(brain.tumour, usToMri(rasOfIndex(us, index))) ?? 0),
    )
  expect(agreement(pointMapper(patient.trueUsToMri))).toBeGreaterThan(agreement((point) => point) + 0.1)
})

test('a patient does not depend on the number of threads', async () => {
  const pools = [new WorkerPool(1), new WorkerPool(3)]
  const [one, three] = await Promise.all(
    pools.map((compute) => simulatePatient(brain, { seed: 2, spacingMm: 1, skull: true }, createJob({ compute }))),
  )
  await pools[1].close()
  for (const image of ['mri', 'us'] as const)
    expect(Buffer.from(one[image].voxels.buffer).equals(Buffer.from(three[image].voxels.buffer))).toBe(true)
})

test.each([3, 4, 5])('the steepest local deformation is where it says and does not fold (seed %i)', async (seed) => {
  const shift = { meanMm: 0, local: [{ sizeMm: 10, acrossMm: 15 }] }
  const patient = await simulatePatient(brain, { seed, shift, spacingMm: 1 }, createJob())
  expectSoundSweep(patient)
  const [{ centre, vectorMm, acrossMm }] = patient.localDeformations
  expect([length(vectorMm), acrossMm]).toEqual([expect.closeTo(10), 20])
  expect(valueAt(patient.us, centre)).toBeGreaterThan(0)
  expect(distance(pointMapper(patient.trueUsToMri)(centre), centre)).toBeGreaterThan(9.4)
  expect(median(trueErrors(patient))).toBeLessThan(1)
})

test('a cavity is dark and holds no landmark, and a skull leaves the brain as it was', async () => {
  const options = { seed: 6, spacingMm: 1, scanner: { shadows: [] } }
  const before = await simulatePatient(brain, options, createJob())
  const after = await simulatePatient(brain, { ...options, cavityRadiusMm: 10, skull: true }, createJob())
  const { centre, radiusMm } = after.cavity!
  expect(valueAt(after.us, centre)).toBeLessThan(0.5 * valueAt(before.us, centre))
  expect(Math.min(...after.landmarks.map(({ us }) => distance(us, centre)))).toBeGreaterThan(radiusMm)
  for (const { mri } of after.landmarks) expect(valueAt(after.mri, mri)).toBe(valueAt(brain.mri, mri))
  const outwards = Array.from({ length: 15 }, (_, mm) => valueAt(after.mri, [0, 0, 62 + mm]))
  expect(Math.min(...outwards.slice(0, 8))).toBeLessThan(40)
  expect(Math.max(...outwards.slice(7))).toBeGreaterThan(110)
})

test.each([0, 1])('an image that is %i everywhere is refused', async (value) => {
  const grid = centredGrid([40, 40, 40], 5, rotation([0, 0, 0]))
  const mri = { ...grid, voxels: new Uint8Array(voxelCount(grid)).fill(value) }
  await expect(simulatePatient({ mri, anatomy: mri }, { seed: 1 }, createJob())).rejects.toThrow(/skull-stripped/)
})

test.skipIf(!hasData('brains', 'upenn-gbm'))('a real glioblastoma gives a sweep that lies in the brain', async () => {
  const [mri, anatomy, tumour] = await Promise.all(
    ['FLAIR', 'T1GD', 'segm'].map(
      async (name) => (await readVolume(dataPath('brains', 'upenn-gbm', `UPENN-GBM-00002_11_${name}.nii.gz`))).volume,
    ),
  )
  const patient = await simulatePatient({ mri, anatomy, tumour }, { seed: 1 }, createJob())
  expectSoundSweep(patient)
  for (const pair of patient.landmarks) expect(valueAt(mri, pair.mri)).toBeGreaterThan(0)
})
