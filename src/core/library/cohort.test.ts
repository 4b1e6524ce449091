import { expect, test } from 'vitest'
import { evenEstimate } from '../../../test/even-estimate.ts'
import { judge } from '../assessment/judge.ts'
import { scaling } from '../geometry/affine.ts'
import { IDENTITY_TRANSFORM } from '../geometry/transform.ts'
import { compareMethods } from './cohort.ts'
import { guessStage } from '../work/fresh-work.ts'
import { arrangeRows } from './library-order.ts'
import { outcomeOf } from './outcome.ts'

const estimate = evenEstimate(2)
const assessment = { estimate, judgement: judge(estimate, { toleranceMm: 3, usToMri: IDENTITY_TRANSFORM }) }
const outcome = (measuredMm, estimatedMm = 2) => ({
  ...outcomeOf(assessment, IDENTITY_TRANSFORM),
  measuredMm,
  estimatedMm,
})
const ranks = (entries) => compareMethods(entries).methods.map(({ method, rank }) => [method, rank])

test('a method gains nothing by failing on the hard case, by a low estimate or by fitting the landmarks', () => {
  const entries = [
    { subject: 'easy', method: 'quitter', outcome: outcome(2, 0.1) },
    { subject: 'hard', method: 'quitter', outcome: null },
    { subject: 'easy', method: 'fit', outcome: outcome(0), fittedToLandmarks: true },
    { subject: 'easy', method: 'steady', outcome: outcome(1) },
    { subject: 'hard', method: 'steady', outcome: outcome(9) },
  ]
  expect(ranks(entries)).toEqual([
    ['steady', 1],
    ['quitter', 2],
    ['fit', null],
  ])
  expect(compareMethods(entries)).toMatchObject({
    rankedOn: 1,
    methods: [{ measuredMm: { mean: 5 } }, { assessed: 1, entries: 2 }, {}],
  })
})

test('without landmarks nothing is ranked', () => {
  expect(ranks(['a', 'b'].map((method, n) => ({ subject: 'one', method, outcome: outcome(null, n) })))).toEqual([
    ['a', null],
    ['b', null],
  ])
})

test.each([
  [-20, 0.5],
  [-60, -0.5],
])('a field that moves the far side by %d mm has a Jacobian of %d', (farMm, jacobian) => {
  const vectors = Float32Array.from({ length: 24 }, (_, n) => (n % 6 === 3 ? farMm : 0))
  const field = { size: [2, 2, 2], voxelToRas: scaling([40, 40, 40]), vectors }
  expect(outcomeOf(assessment, { kind: 'displacement', interpolation: 'linear', field }).smallestJacobian).toBeCloseTo(
    jacobian,
  )
})

test('the library is searched by every word, and rows without a figure sort last either way', () => {
  const row = (id, state, errorMm) => ({
    entry: { found: { id, collection: 'RESECT', mris: [{ contrast: 'FLAIR' }] } },
    stage: 'before',
    state,
    outcome: errorMm && outcome(null, errorMm),
  })
  const rows = [row('Zoë', 'unassessed'), row('b', 'within', 1), row('c', 'exceeds', 7)]
  const names = (search, by, descending) =>
    arrangeRows(rows, search, { by, descending }).map(({ entry }) => entry.found.id)
  expect([names('', 'estimated', true), names('', 'estimated', false)]).toEqual([
    ['c', 'b', 'Zoë'],
    ['b', 'c', 'Zoë'],
  ])
  expect(names('', 'status', false)).toEqual(['c', 'Zoë', 'b'])
  expect([names('ZOE flair', 'name'), names('flair exceeds', 'name')]).toEqual([['Zoë'], ['c']])
})

test('a sweep’s stage is guessed from whole words of its name', () => {
  const names = ['/after/us.nii', 'Case1-US-after.nii.gz', 'duringUS.mnc', 'us_post.nrrd', 'posterior-us.nii']
  expect(names.map(guessStage)).toEqual(['before', 'after', 'during', 'after', 'before'])
})
