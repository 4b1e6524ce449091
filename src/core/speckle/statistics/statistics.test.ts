import { readFileSync } from 'node:fs'
import { mean } from 'simple-statistics'
import { describe, expect, it } from 'vitest'
import { dataPath, hasData } from '../../../../test/shared-data.ts'
import { seededRandom } from '../../numeric/random.ts'
import { decompose } from './decomposition.ts'
import { density, expectedSums } from './density.ts'
import { FEATURES, featuresOf, sumsOf } from './features.ts'
import { addNoise, sampleEnvelope } from './sampler.ts'
import { xuEstimator } from './xu-estimator.ts'

const tissue = { log10Alpha: 0.3, k: 0.8 }
const power = (values) => mean(Array.from(values, (value) => value ** 2))

it('has the exponential density at alpha = 1/2 and k = 0', () => {
  for (const amplitude of [0.1, 1, 4])
    expect(density({ log10Alpha: Math.log10(0.5), k: 0 })(amplitude)).toBeCloseTo(Math.exp(-amplitude), 7)
})

it('samples what the density describes', () => {
  const envelope = sampleEnvelope(tissue, 200_000, seededRandom(1))
  expect(power(envelope)).toBeCloseTo(2.64, 1)
  const exact = featuresOf(expectedSums(tissue.k)(tissue.log10Alpha))
  featuresOf(sumsOf(envelope)).forEach((feature, n) => expect(feature / exact[n]).toBeCloseTo(1, 1))
})

it('adds noise at the stated SNR, after or before detection', () => {
  const ones = new Float32Array(100_000).fill(1)
  expect(power(addNoise(ones, 20, 'envelope', seededRandom(2)).map((value) => value - 1))).toBeCloseTo(0.01, 3)
  expect(power(addNoise(ones, 10, 'complex', seededRandom(2)))).toBeCloseTo(1.1, 2)
})

it('inverts exact features by XU, and keeps α when k is beyond the range', () => {
  const estimate = xuEstimator()
  const foundAt = (k) => estimate(featuresOf(expectedSums(k)(0.3)))
  expect(foundAt(0.8)).toEqual({ log10Alpha: expect.closeTo(0.3, 3), k: expect.closeTo(0.8, 3) })
  expect(foundAt(1.6)).toEqual({ log10Alpha: expect.closeTo(0.3, 3), k: 1.25 })
})

it('decomposes so that the total is the variance of all draws', () => {
  // The draws are 0 and 2 for one observation, and 2 and 8 for the other.
  const parts = decompose([
    { value: 1, epistemic: 1 },
    { value: 5, epistemic: 3 },
  ])
  expect(parts).toMatchObject({ epistemic: 2, aleatoric: 2, total: 3 })
})

describe.skipIf(!hasData('speckle'))('reference values', () => {
  it('match the density and the exact features', () => {
    for (const { alpha, k, amplitudes, pdf, features } of JSON.parse(
      readFileSync(dataPath('speckle/reference.json'), 'utf8'),
    ).cases) {
      const densityAt = density({ log10Alpha: Math.log10(alpha), k })
      amplitudes.forEach((amplitude, n) => expect(densityAt(amplitude) / pdf[n]).toBeCloseTo(1, 6))
      featuresOf(expectedSums(k)(Math.log10(alpha))).forEach((feature, n) =>
        expect(feature).toBeCloseTo(features[FEATURES[n]], 5),
      )
    }
  })
})
