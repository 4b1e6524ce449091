import { join } from 'node:path'
import { mean } from 'simple-statistics'
import { describe, expect, it } from 'vitest'
import { runCli, scratchFolder } from '../../../test/run-cli.ts'
import { dataPath, hasData } from '../../../test/shared-data.ts'
import { estimateAt } from '../../core/assessment/estimate-at.ts'
import { translation } from '../../core/geometry/affine.ts'
import { affineTransform, chainTransforms } from '../../core/geometry/transform.ts'
import { scale } from '../../core/geometry/vec3.ts'
import { errorNetwork } from '../../core/networks/error-network.ts'
import { filledTensor, initialWeights } from '../../core/networks/network.ts'
import { simulateCase } from '../../core/simulation/simulate-case.ts'
import { estimateError } from '../assess/estimate-error.ts'
import { createJob } from '../compute/create-job.ts'
import { readErrorModel } from './error-model.ts'
import { writeModel } from './model-file.ts'

const { mri, us, trueUsToMri, landmarks } = await simulateCase({ seed: 3 }, createJob())

async function estimateWhenOff(mm, options = {}) {
  const usToMri = chainTransforms(affineTransform(translation(scale([0.6, -0.48, 0.64], mm))), trueUsToMri)
  const estimate = await estimateError(
    { mri, us, usToMri },
    { estimator: 'focal-error-net', device: 'cpu', ...options },
    createJob(),
  )
  const points = landmarks.map((pair) => estimateAt(estimate.map, pair.us)).filter(({ errorMm }) => errorMm !== null)
  expect(points.length).toBeGreaterThan(landmarks.length / 2)
  return { ...estimate, points, meanMm: mean(points.map(({ errorMm }) => errorMm)) }
}

describe('the shipped network, on a kind of head that it was not trained on', () => {
  it.each([1, 4.5])('finds an error of %d mm, with an interval that holds it and no direction', async (mm) => {
    const { meanMm, points, estimator, device, warnings, doubts } = await estimateWhenOff(mm)
    expect(Math.abs(meanMm - mm)).toBeLessThan(1)
    for (const { intervalMm, vectorMm } of points)
      expect([intervalMm[0] <= mm, mm <= intervalMm[1], vectorMm]).toEqual([true, true, null])
    expect([estimator, device, warnings, doubts]).toEqual(['focal-error-net', 'CPU (ONNX Runtime)', [], []])
  })

  it('does not answer "small" beyond its range, and says why', async () => {
    const { points, warnings } = await estimateWhenOff(18)
    expect(Math.min(...points.map(({ intervalMm }) => intervalMm[0]))).toBeGreaterThan(12)
    expect(warnings).toEqual([expect.stringContaining('the global search answers there')])
  })

  it('gives no number with the MRI blank', async () => {
    const blank = { ...mri, voxels: new Uint8Array(mri.voxels.length) }
    const { map, doubts } = await estimateError(
      { mri: blank, us, usToMri: trueUsToMri },
      { estimator: 'focal-error-net' },
      createJob(),
    )
    expect(map.errorMm.every(Number.isNaN)).toBe(true)
    expect(doubts).not.toEqual([])
  })
})

it('maps a sweep with a model of raw patches, and doubts one that no unseen patient calibrated', async () => {
  const { card } = await readErrorModel()
  const config = {
    architecture: 'focal-patches',
    stemStride: 4,
    channels: [2],
    blocks: 1,
    kernels: [3],
    mlpRatio: 1,
    head: [{ width: 2, dropout: 0.1 }],
  }
  const network = errorNetwork(config)
  const weights = { ...initialWeights(network, 1), 'error.bias': filledTensor([1], () => 40) }
  const own = {
    ...card,
    recipe: { ...card.recipe, network: config, sweeps: undefined },
    calibration: { ...card.calibration, heldOut: false },
  }
  const folder = scratchFolder()
  await writeModel(join(folder, 'model.onnx'), { network, weights, card: own })
  const { meanMm, doubts } = await estimateWhenOff(0, { estimator: undefined, model: folder })
  expect(Math.abs(meanMm - 40)).toBeLessThan(1)
  expect(doubts).toEqual([expect.stringContaining('may be too narrow')])
})

it.skipIf(!hasData('resect', 'Case2'))('assesses a real case out of the box', () => {
  const file = (...parts) => dataPath('resect', 'Case2', ...parts)
  const images = ['--mri', file('MRI', 'Case2-T1.nii.gz'), '--us', file('US', 'Case2-US-before.nii.gz')]
  const at = ['--at', file('Landmarks', 'Case2-MRI-beforeUS.tag')]
  const { verdict, points } = runCli(
    'assess',
    ...images,
    ...at,
    '--out',
    scratchFolder(),
    '--estimator',
    'focal-error-net',
    '--json',
  ).json()
  expect(verdict).not.toBe('within')
  expect(Math.abs(mean(points.flatMap(({ errorMm }) => errorMm ?? [])) - 5.68)).toBeLessThan(1.5)
})
