import { expect, test } from 'vitest'
import { add, length, perAxis, scale } from '../geometry/vec3.ts'
import { seededRandom } from '../numeric/random.ts'
import { fitModelError, leaveOnePatientOut } from './calibrate.ts'
import { lowerLength, upperLength } from './length-interval.ts'

function observe(patient: string, modelErrorMm: number, count: number) {
  const random = seededRandom(patient)
  return Array.from({ length: count }, () => {
    const estimated = scale(random.direction(), random.uniform(10, 20))
    const miss = perAxis(() => random.normal() * Math.hypot(modelErrorMm, 0.5))
    return { patient, estimatedMm: length(estimated), measuredMm: length(add(estimated, miss)), imagesMm: 0.5 }
  })
}

test.each([0, 1, 3, 10])('an estimate of %d mm is exceeded by the truth 5 times in 100', (lengthMm) => {
  const random = seededRandom(lengthMm)
  const truths = Array.from({ length: 20_000 }, () =>
    length(
      add(
        [lengthMm, 0, 0],
        perAxis(() => 1.2 * random.normal()),
      ),
    ),
  )
  expect(truths.filter((truth) => truth > upperLength(lengthMm, 1.2)).length / truths.length).toBeCloseTo(0.05, 2)
  expect(truths.filter((truth) => truth < lowerLength(lengthMm, 1.2)).length / truths.length).toBeLessThan(0.05)
})

test('the fit finds the error that the observations were made with', () => {
  expect(fitModelError([...observe('a', 1.6, 600), ...observe('b', 1.6, 600)])).toBeCloseTo(1.6, 0.7)
})

test('landmarks cannot certify an estimator beyond their own precision', () => {
  expect(fitModelError(observe('a', 0, 100))).toBe(0.75)
})

test('a patient who is worse than the rest shows as poorly covered when left out', () => {
  const [first, , odd] = leaveOnePatientOut([...observe('a', 1, 100), ...observe('b', 1, 100), ...observe('c', 3, 100)])
  expect(odd.coverage).toBeLessThan(0.6)
  expect(first.coverage).toBeGreaterThan(0.95)
})
