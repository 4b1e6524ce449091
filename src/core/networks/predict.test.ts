import { setTimeout } from 'node:timers/promises'
import { expect, it } from 'vitest'
import { createJob } from '../../engine/compute/create-job.ts'
import { scaling, translation } from '../geometry/affine.ts'
import { affineTransform } from '../geometry/transform.ts'
import { patchesAround } from './cut-patches.ts'
import { filledTensor } from './network.ts'
import { imagesOf, PAIR_LENGTH, patchBatch } from './patch-input.ts'
import { predictPatches } from './predict.ts'

it.each([
  [0, 1],
  [75, 1],
  [75, 7],
  [75, 64],
])('gives each of %i patches its own answer, %i to a run', async (count, patchesPerRun) => {
  const source = (n, pair) => pair.fill(1).fill(2, 0, 100 * (n + 1))
  // It reads its input late, when the next patches have been prepared.
  const run = async ({ patches: { shape, values } }) => {
    await setTimeout(20)
    return { errorMm: filledTensor([1, shape[0], 1], (n) => values[n * PAIR_LENGTH]) }
  }
  const predictions = await predictPatches({ config: { head: [] }, run, patchesPerRun }, source, count, createJob())
  const alone = (_, n) => [patchBatch([source(n, new Float32Array(PAIR_LENGTH))]).values[0], 0]
  expect([...predictions]).toEqual(Array.from({ length: count }, alone).flat())
})

it('cuts the ultrasound around a point, and the MRI around where the registration takes it', async () => {
  const voxels = new Float32Array(80 ** 3).map((_, at) => (at % 80) + 100 * Math.floor(at / 80 ** 2))
  const ramp = { size: [80, 80, 80], voxelToRas: scaling([0.5, 0.5, 0.5]), voxels }
  const images = { mri: ramp, us: ramp, usToMri: affineTransform(translation([3, 0, 0])) }
  const points = [12, 20].map((mm) => [mm, 15, mm + 1])
  const pair = new Float32Array(PAIR_LENGTH)
  ;(await patchesAround(images, points, createJob()))(1, pair)
  expect(imagesOf(pair).map((patch) => patch[patch.length >> 1])).toEqual([4246, 4240])
})
