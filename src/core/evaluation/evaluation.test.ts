import { describe, expect, it } from 'vitest'
import { seededRandom } from '../numeric/random.ts'
import { accuracyOf } from './accuracy.ts'
import { calibrate, intervalMm, uncertaintyMm } from './calibration.ts'
import { testSets } from './evaluation.ts'
import { mutualInformation } from './mutual-information.ts'
import { binned, correlation, pairedTTest } from './statistics.ts'

describe('statistics', () => {
  const pairs = [1.2, 0.4, 2.2, 3.1, 0.9, 1.7].map((a, n) => [a, [0.8, 0.5, 1.1, 2, 1, 0.6][n]])

  it("gives SciPy's ttest_rel and pearsonr", () => {
    expect(pairedTTest(pairs)).toMatchObject({ t: expect.closeTo(2.4026768, 6), p: expect.closeTo(0.0614172, 6) })
    expect(correlation(pairs)).toEqual({ r: expect.closeTo(0.8390979, 6), p: expect.closeTo(0.0367514, 6) })
  })

  it('gives nothing where a figure is undefined', () => {
    expect(correlation(pairs.map(([a]) => [a, 3]))).toBeNull()
    expect(pairedTTest(pairs.map(([a]) => [a, a]))).toBeNull()
    expect(accuracyOf([{ patient: 'a', trueMm: 2, answer: null }])).toMatchObject({
      answered: 0,
      meanAbsoluteErrorMm: null,
      r: null,
    })
  })

  it('bins by 20 in order of x', () => {
    expect(binned(Array.from({ length: 40 }, (_, n) => [39 - n, n]))).toEqual([
      [9.5, 29.5],
      [29.5, 9.5],
    ])
  })

  it('finds two bits shared by four levels however they are relabelled, and none with a blank', () => {
    const levels = new Float32Array(400).map((_, n) => n % 4)
    expect(
      mutualInformation(
        levels,
        levels.map((level) => 50 * ((3 * level + 1) % 4)),
      ),
    ).toBeCloseTo(2)
    expect(mutualInformation(levels, new Float32Array(400))).toBeCloseTo(0)
  })
})

it('calibrates intervals that hold 90% of new errors, though the samples spread too little and the estimate is biased', () => {
  const random = seededRandom(1)
  const draw = () =>
    Array.from({ length: 4000 }, (_, n) => {
      const [errorMm, spreadMm] = [random.uniform(5, 9), random.uniform(0.02, 0.2)]
      const trueMm = errorMm + 0.5 + Math.hypot(0.8, 5 * spreadMm) * random.normal()
      return { patient: `${n % 200}`, trueMm, answer: { errorMm, spreadMm, intervalMm: null } }
    })
  const calibration = calibrate(draw(), true)
  const fresh = draw().map(({ answer, ...rest }) => ({
    ...rest,
    answer: { ...answer, intervalMm: intervalMm(calibration, answer.errorMm, answer.spreadMm) },
  }))
  expect(Math.abs(accuracyOf(fresh).coverage - 0.9)).toBeLessThan(0.02)
  const fromOne = calibrate(
    fresh.map((outcome) => ({ ...outcome, patient: 'a' })),
    true,
  )
  expect(fromOne.reach).toBeGreaterThan(1.3 * calibration.reach)
  expect(uncertaintyMm(calibration, 0.2)).toBeGreaterThan(1.2 * uncertaintyMm(calibration, 0.02))
})

it('scores each kind of patch apart, and pairs methods only where both answered', () => {
  const patch = (trueMm, sampling) => ({ patient: 'a', protocol: 'shift', sampling, trueMm })
  const method = (...errors) => ({
    answers: errors.map((errorMm) => errorMm && { errorMm, spreadMm: null, intervalMm: null }),
  })
  const [atLandmarks, anywhere] = testSets({
    patches: [patch(1, 'landmarks'), patch(5, 'sweep'), patch(2, 'landmarks'), patch(3, 'landmarks')],
    methods: [method(1, 9, 2, 30), method(2, 5, 5, null)],
  })
  expect(atLandmarks.scores.map(({ accuracy }) => accuracy.meanAbsoluteErrorMm)).toEqual([9, 2])
  expect(atLandmarks.scores[1].againstFirst).toMatchObject({ difference: 2, t: expect.closeTo(2) })
  expect(anywhere.scores.map(({ accuracy }) => accuracy.meanAbsoluteErrorMm)).toEqual([4, 0])
})
