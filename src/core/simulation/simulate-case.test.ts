import { beforeAll, expect, test } from 'vitest'
import { createJob } from '../../engine/compute/create-job.ts'
import { WorkerPool } from '../../engine/compute/pool.ts'
import { expectSoundSweep, valueAt } from '../../../test/simulation-checks.ts'
import { mean, median } from 'simple-statistics'
import { simulateCase, type SimulatedCase } from './simulate-case.ts'
import { trueErrors } from './true-errors.ts'

let demo: SimulatedCase
beforeAll(async () => {
  demo = await simulateCase({}, createJob({ compute: new WorkerPool(1) }))
})

test('the demo is about 5 mm off, unevenly, with exact landmarks and no folding', () => {
  expectSoundSweep(demo)
  const errors = trueErrors(demo)
  expect(mean(errors)).toBeCloseTo(5, 0)
  expect(Math.max(...errors) - Math.min(...errors)).toBeGreaterThan(2)
})

test('landmarks lie on structures: bright in the ultrasound, darker than white matter in the T1', () => {
  const typicalEcho = median(Array.from(demo.us.voxels.filter((value, n) => n % 97 === 0 && value > 0)))
  expect(median(demo.landmarks.map(({ us }) => valueAt(demo.us, us)))).toBeGreaterThan(1.8 * typicalEcho)
  expect(median(demo.landmarks.map(({ mri }) => valueAt(demo.t1, mri)))).toBeLessThan(80)
})

test('the case does not depend on the number of threads', async () => {
  const compute = new WorkerPool(3)
  const again = await simulateCase({}, createJob({ compute }))
  await compute.close()
  for (const image of ['mri', 't1', 'us'] as const)
    expect(Buffer.from(again[image].voxels.buffer).equals(Buffer.from(demo[image].voxels.buffer))).toBe(true)
  expect(again.landmarks).toEqual(demo.landmarks)
})

test('another seed is another patient, and the shift can be zero', async () => {
  const still = await simulateCase({ seed: 2, shift: { meanMm: 0 } }, createJob())
  expectSoundSweep(still)
  expect(Math.max(...trueErrors(still))).toBeLessThan(1e-9)
  expect(still.mri.voxels.filter((value, n) => Math.abs(value - demo.mri.voxels[n]) > 30).length).toBeGreaterThan(1e5)
})
