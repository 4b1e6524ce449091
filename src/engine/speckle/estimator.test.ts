import { readFileSync } from 'node:fs'
import { range } from 'd3-array'
import { mean, median, standardDeviation } from 'simple-statistics'
import { describe, expect, it } from 'vitest'
import { dataPath, hasData } from '../../../test/shared-data.ts'
import { predictLines } from '../../../test/speckle-signals.ts'
import { seededRandom } from '../../core/numeric/random.ts'
import { estimateRegion } from '../../core/speckle/estimate-region.ts'
import { valueInWords } from '../../core/speckle/estimate.ts'
import { WINDOW_FLAGS } from '../../core/speckle/map/flags.ts'
import { mapFrame } from '../../core/speckle/map/map-frame.ts'
import { windowAt } from '../../core/speckle/map/windows.ts'
import { weightNoise } from '../../core/speckle/network/bayesian-network.ts'
import { predict } from '../../core/speckle/network/predict.ts'
import { detectFrame } from '../../core/speckle/signal/recording.ts'
import { sampleEnvelope } from '../../core/speckle/statistics/sampler.ts'
import { accuracyOf, measureAccuracy } from '../../core/speckle/study/accuracy.ts'
import { repeatedGrid } from '../../core/speckle/study/grid.ts'
import { createJob } from '../compute/create-job.ts'
import { WorkerPool } from '../compute/pool.ts'
import { openOnnxRuntime } from '../networks/backends.ts'
import { readSpeckleModel } from './model-file.ts'

const [model, job] = [await readSpeckleModel(), createJob()]
const truth = { log10Alpha: 0.4, k: 0.5 }
const drawn = (tissue = truth, count = 4096) => sampleEnvelope(tissue, count, seededRandom('estimator test'))

function recordingOf(values, lines = 1) {
  const samples = values.length / lines
  return {
    signal: 'envelope',
    samples,
    lines,
    frames: 1,
    values,
    strides: { samples: 1, lines: samples, frames: 0, quadrature: 0 },
  }
}
const estimate = async (values, lines = 1, options = {}) =>
  (await estimateRegion(recordingOf(values, lines), options, model, job)).estimates[0]

it('gives in the SIMD kernel what the saved network gives', async () => {
  const random = seededRandom(5)
  const features = { shape: [11, 9], values: new Float32Array(99).map(() => 0.3 * random.normal()) }
  const session = await openOnnxRuntime(model, 'cpu', 1)
  const draws = []
  for (const draw of range(5))
    draws.push(
      (await session.run({ features, ...weightNoise(model.card.network.hidden, seededRandom('weight draw', draw)) }))
        .heads.values,
    )
  await session.close()
  const { k } = await predict(model, features.values, job, 5)
  for (const set of range(11)) {
    const answers = draws.map((heads) => heads[8 * set + 1])
    expect(k.value[set]).toBeCloseTo(Math.min(1.25, Math.max(0, mean(answers))), 4)
    expect(k.epistemic[set]).toBeCloseTo(standardDeviation(answers), 4)
  }
})

describe('the shipped model', () => {
  it('is near the Bayes limit, and calibrated', async () => {
    const { log10Alpha, k } = await measureAccuracy(
      model,
      { tissues: repeatedGrid(10), samples: 1024, seed: 'unit test' },
      job,
    )
    expect(log10Alpha.rmse).toBeLessThan(0.16)
    expect(k.rmse).toBeLessThan(0.2)
    for (const { coverage } of [log10Alpha, k]) expect(Math.abs(coverage - 0.9)).toBeLessThan(0.03)
  })

  it.each(['oversampled', 'repeated'])('keeps its coverage on %s data', async (kind) => {
    const tissues = repeatedGrid(2)
    const { log10Alpha, k } = accuracyOf(tissues, await predictLines(tissues, 2048, kind, 'unit test', model, job))
    expect(Math.min(log10Alpha.coverage, k.coverage)).toBeGreaterThan(0.85)
  })

  it.skipIf(!hasData('speckle'))("agrees with the labels of the authors' samples", async () => {
    const { sets } = JSON.parse(readFileSync(dataPath('speckle/tehrani-2024/samples.json'), 'utf8'))
    for (const { envelope, log10_alpha, k } of sets) {
      const found = await estimate(Float32Array.from(envelope))
      expect(Math.abs(found.log10Alpha.value - log10_alpha)).toBeLessThan(3 * found.log10Alpha.total)
      expect(Math.abs(found.k.value - k)).toBeLessThan(3 * found.k.total)
    }
  })
})

describe('spoilt samples', () => {
  it('has nothing to say of clean ones, at any scale', async () => {
    const [plain, scaled] = [await estimate(drawn()), await estimate(drawn().map((value) => 1e9 * value))]
    expect(plain).toMatchObject({ warnings: [], independentSamples: 4096 })
    expect(scaled.k.value).toBeCloseTo(plain.k.value, 3)
  })

  it.each([1, 32])('corrects a gain ramp over %i lines', async (lines) => {
    const samples = 4096 / lines
    const ramped = await estimate(
      drawn().map((value, n) => value * 10 ** ((n % samples) / samples / 2)),
      lines,
    )
    expect(ramped.warnings.join()).toMatch(/gain trend of (9|10|11) dB/)
    expect(ramped.log10Alpha.value).toBeCloseTo((await estimate(drawn(), lines)).log10Alpha.value, 1)
  })

  it('flags clipping, zero fill and grey levels', async () => {
    expect((await estimate(drawn().map((value) => Math.min(value, 3)))).warnings.join()).toMatch(/clipped/)
    const filled = await estimate(drawn().fill(0, 3000))
    expect([filled.samples, filled.warnings.join()]).toEqual([3000, expect.stringMatching(/zero fill/)])
    const grey = await estimate(drawn().map((value) => Math.max(0, 42 + 20 * Math.log10(value))))
    expect(grey.warnings.join()).toMatch(/does not describe/)
  })

  it('gives bounds beyond the range', async () => {
    const rayleigh = await estimate(drawn({ log10Alpha: 3, k: 0 }))
    expect([rayleigh.log10Alpha.bound, valueInWords(rayleigh.log10Alpha)[0]]).toEqual(['at-or-above-range', '≥'])
    expect((await estimate(drawn({ log10Alpha: -0.8, k: 0.3 }))).log10Alpha.bound).toBe('at-or-below-range')
    expect((await estimate(drawn({ log10Alpha: 0.5, k: 2.5 }))).k.bound).toBe('at-or-above-range')
  })

  it('refuses sorted samples until their order is said to mean nothing', async () => {
    await expect(estimate(drawn().sort())).rejects.toThrow(/--independent/)
    expect((await estimate(drawn().sort(), 1, { independent: true })).k.value).toBeCloseTo(
      (await estimate(drawn())).k.value,
      3,
    )
  })
})

it('maps through a gain ramp, marks bad windows, and ignores the thread count', async () => {
  const values = drawn(truth, 512 * 128).map((value, n) => Math.min(150, value * 10 ** ((n % 512) / 256)))
  const frame = await detectFrame(recordingOf(values.fill(0, 512 * 96), 128), 0, job)
  const settings = { window: { samples: 64, lines: 32 }, overlapPercent: 50 }
  const map = await mapFrame(frame, settings, model, job)
  const clean = [...map.predictions.log10Alpha.value].filter((_, at) => map.flags[at] === 0)
  expect(median(clean)).toBeCloseTo(truth.log10Alpha, 1)
  expect(map.flags[windowAt(map, 480, 16)]).toBe(WINDOW_FLAGS.clipped)
  expect(map.predictions.k.value[windowAt(map, 100, 112)]).toBeNaN()
  expect(await mapFrame(frame, settings, model, createJob({ compute: new WorkerPool(1) }))).toEqual(map)
})
