import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { scratchFolder } from '../../../test/run-cli.ts'
import { dense, layerNorm } from '../../core/networks/layers.ts'
import { filledTensor, initialWeights } from '../../core/networks/network.ts'
import { seededRandom } from '../../core/numeric/random.ts'
import { createJob } from '../compute/create-job.ts'
import { fit } from './fit.ts'
import { gradientsOn, lossOn } from './gradients.ts'

const network = {
  inputs: { x: ['rows', 2] },
  outputs: { y: ['rows', 1] },
  forward: (ops, { x }) => {
    const hidden = ops.gelu(layerNorm(ops, 'norm', dense(ops, 'first', x, { from: 2, to: 12 }), 12))
    return { y: dense(ops, 'second', hidden, { from: 12, to: 1 }) }
  },
}

function batchOf(random, sign = 1) {
  const x = filledTensor([32, 2], () => random.normal())
  return { x, truth: filledTensor([32, 1], (row) => sign * Math.tanh(x.values[2 * row] - x.values[2 * row + 1])) }
}

const problem = {
  network,
  identity: 'a smooth step',
  stepsPerEpoch: 20,
  loss: (ops, batch) => {
    const miss = ops.subtract(network.forward(ops, batch).y, batch.truth)
    return ops.multiply(miss, miss)
  },
  trainingBatch: (_, random) => batchOf(random),
  validationBatches: (random) => [batchOf(random)],
}
const settings = { learningRate: 0.03, schedule: 'cosine', batchSize: 32, epochs: 6, patience: 6 }
const options = (folder = scratchFolder()) => ({ settings, seed: 1, folder })

it('gives the gradients that finite differences give', () => {
  const [weights, batch] = [initialWeights(network, 2), batchOf(seededRandom(3))]
  const { gradients } = gradientsOn(problem.loss, weights, batch)
  for (const [name, { values }] of Object.entries(weights)) {
    const start = values[0]
    const [above, below] = [0.01, -0.01, 0].map((step) => {
      values[0] = start + step
      return lossOn(problem.loss, weights, batch)
    })
    expect(gradients[name].values[0]).toBeCloseTo((above - below) / 0.02, 2)
  }
})

describe('fit', () => {
  it('learns, reports the time left, and writes its curves', async () => {
    const [given, stages] = [options(), []]
    const { epochs } = await fit(problem, given, createJob({ onProgress: ({ stage }) => stages.push(stage) }))
    expect(epochs.at(-1).validationLoss).toBeLessThan(0.01)
    expect(stages.join()).toMatch(/Epoch 1 of 6: loss .* about \d+ \w+ left/)
    expect(readFileSync(join(given.folder, 'curves.csv'), 'utf8').trim().split('\n')).toHaveLength(7)
    expect(readFileSync(join(given.folder, 'curves.html'), 'utf8')).toContain('<polyline')
  })

  it('ends, after an interruption within an epoch, exactly where an unbroken run ends', async () => {
    const [given, cancellation] = [options(), new AbortController()]
    const onProgress = ({ fraction }) => fraction > 0.4 && cancellation.abort()
    await expect(fit(problem, given, createJob({ signal: cancellation.signal, onProgress }))).rejects.toThrow(/abort/)
    const steps = []
    const watched = { ...problem, trainingBatch: (step, random) => steps.push(step) && batchOf(random) }
    expect(await fit(watched, given, createJob())).toEqual(await fit(problem, options(), createJob()))
    expect(steps[0]).toBe(50)
  })

  it('stops early, and keeps the best epoch', async () => {
    const contrary = { ...problem, validationBatches: (random) => [batchOf(random, -1)] }
    const slow = { ...settings, learningRate: 0.002, schedule: 'constant', patience: 2 }
    const { epochs, bestEpoch, weights } = await fit(contrary, { ...options(), settings: slow }, createJob())
    expect([bestEpoch, epochs.length]).toEqual([1, 3])
    expect(lossOn(problem.loss, weights, batchOf(seededRandom(1, 'validation'), -1))).toBe(epochs[0].validationLoss)
  })

  it('carries on when a run at a constant rate is given more epochs', async () => {
    const lasting = (epochs, folder) => ({
      ...options(folder),
      settings: { ...settings, schedule: 'constant', epochs },
    })
    const folder = scratchFolder()
    await fit(problem, lasting(1, folder), createJob())
    expect(await fit(problem, lasting(2, folder), createJob())).toEqual(await fit(problem, lasting(2), createJob()))
  })

  it("refuses another run's checkpoint", async () => {
    const given = { ...options(), settings: { ...settings, epochs: 1 } }
    await fit(problem, given, createJob())
    await expect(fit(problem, { ...given, seed: 2 }, createJob())).rejects.toThrow(/other data, settings or seed/)
  })
})
