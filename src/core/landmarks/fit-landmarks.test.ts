import { expect, test } from 'vitest'
import { LANDMARK_MODELS } from '../cases/choices.ts'
import { applyToPoint, chain, rotation, scaling, translation } from '../geometry/affine.ts'
import { pointMapper } from '../geometry/transform.ts'
import { add, distance, perAxis, scale, type Vec3 } from '../geometry/vec3.ts'
import { seededRandom } from '../numeric/random.ts'
import { checkLandmarks, fitLandmarks, whyNoFit } from './fit-landmarks.ts'
import { measuredErrorVectors } from './landmarks.ts'

const motion = chain(rotation([0.1, 0.2, -0.1]), translation([12, -9, 5]))

function pairsThrough(matrix = motion, noiseMm = 0, count = 15) {
  const random = seededRandom(3)
  return Array.from({ length: count }, (_, n) => {
    const us = perAxis(() => random.uniform(10, 50))
    return { label: `${n}`, us, mri: add(applyToPoint(matrix, us), scale(random.direction(), noiseMm)) }
  })
}

test.each([
  ['rigid', motion],
  ['bspline', motion],
  ['affine', chain(scaling([1.1, 0.9, 1.05]), motion)],
] as const)('the %s fit recovers a known motion', (model, matrix) => {
  const point: Vec3 = [0, 70, 30]
  const { usToMri } = fitLandmarks(pairsThrough(matrix), model)
  expect(distance(pointMapper(usToMri)(point), applyToPoint(matrix, point))).toBeLessThan(1e-6)
})

test('the B-spline passes through noisy landmarks, does not fold or overshoot, and is rigid far away', () => {
  const pairs = pairsThrough(motion, 1.2)
  const fit = fitLandmarks(pairs, 'bspline')
  expect(Math.max(...fit.residualsMm, ...measuredErrorVectors(pairs, fit.usToMri).flat())).toBeLessThan(0.001)
  expect(fit.smallestJacobian).toBeGreaterThan(0)
  const [spline, rigid] = [fit, fitLandmarks(pairs, 'rigid')].map(({ usToMri }) => pointMapper(usToMri))
  const gaps = Array.from({ length: 400 }, (_, n) => distance(spline([n / 2, 30, 30]), rigid([n / 2, 30, 30])))
  expect(Math.max(...gaps)).toBeLessThan(1.5)
  expect(Math.max(...gaps.slice(210))).toBe(0)
  expect(gaps.findLast((gap) => gap > 0)).toBeLessThan(0.001)
})

test.each(LANDMARK_MODELS)('%s leave-one-out errors are those of fitting again without each pair', (model) => {
  const pairs = pairsThrough(motion, 1, 8)
  checkLandmarks(pairs, model).forEach(({ leaveOneOutMm }, n) => {
    const { usToMri } = fitLandmarks(pairs.toSpliced(n, 1), model)
    expect(leaveOneOutMm).toBeCloseTo(distance(pointMapper(usToMri)(pairs[n].us), pairs[n].mri), 3)
  })
})

test.each(LANDMARK_MODELS)('%s flags misplaced pairs and no others', (model) => {
  const suspects = (pairs: ReturnType<typeof pairsThrough>) =>
    checkLandmarks(pairs, model).flatMap(({ suspect }, n) => (suspect ? [n] : []))
  const pairs = pairsThrough(motion, 0.8)
  expect(suspects(pairs)).toEqual([])
  pairs[4].mri = add(pairs[4].mri, [25, 0, 0])
  pairs[9].mri = add(pairs[9].mri, [0, -7, 0])
  expect(suspects(pairs)).toEqual([4, 9])
})

test('swapped partners show as a fold', () => {
  const pairs = pairsThrough()
  ;[pairs[0].mri, pairs[1].mri] = [pairs[1].mri, pairs[0].mri]
  expect(fitLandmarks(pairs, 'bspline').smallestJacobian).toBeLessThan(0)
})

test('pairs that determine no fit are refused with the cause', () => {
  const flat = pairsThrough().map(({ us: [x, y], label }) => ({ label, us: [x, y, 0], mri: [x, y, 1] }) as const)
  expect(whyNoFit(flat, 'rigid')).toBeNull()
  expect(() => fitLandmarks(flat, 'affine')).toThrow(/one plane/)
  expect(
    whyNoFit(
      flat.map((pair) => ({ ...pair, us: [pair.us[0], 0, 0] })),
      'rigid',
    ),
  ).toMatch(/one line/)
  expect(whyNoFit(flat.slice(0, 2), 'bspline')).toMatch(/at least 3/)
  expect(whyNoFit(pairsThrough(scaling([1000, 1000, 1000])), 'bspline')).toMatch(/millimetres/)
  expect(checkLandmarks(flat.slice(0, 3), 'rigid')[0]).toEqual({ leaveOneOutMm: null, suspect: false })
})
