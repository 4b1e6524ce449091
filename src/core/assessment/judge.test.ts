import { describe, expect, test } from 'vitest'
import { IDENTITY, translation } from '../geometry/affine.ts'
import { rasOfIndex, voxelCount } from '../geometry/grid.ts'
import { affineTransform, IDENTITY_TRANSFORM } from '../geometry/transform.ts'
import { distance, type Vec3 } from '../geometry/vec3.ts'
import { Evidence } from './assessment.ts'
import { blankMap } from './error-map.ts'
import { estimateAt } from './estimate-at.ts'
import { judge, type Criteria } from './judge.ts'
import { lowerLength, upperLength } from './length-interval.ts'
import { patchMeans } from './patches.ts'

const grid = { size: [40, 40, 40] as const, voxelToRas: IDENTITY }
const middle: Vec3 = [20, 20, 20]

/** `errorAt` gives millimetres along x, or null for shadow. */
function estimateOf(errorAt: (ras: Vec3) => number | null, doubts: string[] = []) {
  const map = blankMap(grid, new Uint8Array(voxelCount(grid)), true)
  map.evidence.forEach((_, index) => {
    const errorMm = errorAt(rasOfIndex(grid, index))
    map.evidence[index] = errorMm === null ? Evidence.noSignal : Evidence.supported
    if (errorMm === null) return
    map.vectorMm!.set([errorMm, 0, 0], 3 * index)
    map.errorMm[index] = errorMm
    map.uncertaintyMm[index] = 0.8
    map.lowerMm[index] = lowerLength(errorMm, 0.8)
    map.upperMm[index] = upperLength(errorMm, 0.8)
  })
  return {
    estimator: 'test',
    device: 'none',
    map,
    patches: patchMeans(map),
    correctedUsToMri: null,
    doubts,
    warnings: [],
  }
}

function outcome(estimate: ReturnType<typeof estimateOf>, criteria: Partial<Criteria> = {}) {
  const { verdict, cause } = judge(estimate, { toleranceMm: 3, usToMri: IDENTITY_TRANSFORM, ...criteria })
  return cause ?? verdict
}

const ball = (radiusMm: number) => (ras: Vec3) => (distance(ras, middle) <= radiusMm ? 8 : 0.3)

describe('over the sweep', () => {
  test.each([
    [0.5, 'within'],
    [2, 'borderline'],
    [4, 'borderline'],
    [5, 'exceeds'],
  ])('an error of %d mm is %s', (errorMm, expected) => expect(outcome(estimateOf(() => errorMm))).toBe(expected))

  test('an estimate of zero still carries the estimator’s own error', () => {
    expect(
      outcome(
        estimateOf(() => 0),
        { toleranceMm: 2 },
      ),
    ).toBe('borderline')
  })

  test('within needs evidence over 80%, and exceeds does not', () => {
    expect(outcome(estimateOf(([x]) => (x < 8 ? null : 0.5)))).toBe('within')
    expect(outcome(estimateOf(([x]) => (x < 9 ? null : 0.5)))).toBe('lacks-evidence')
    expect(outcome(estimateOf(([x]) => (x < 30 ? null : 6)))).toBe('exceeds')
    expect(outcome(estimateOf(() => null))).toBe('lacks-evidence')
  })

  test('a connected part decides from 2 cm³ on', () => {
    expect(outcome(estimateOf(ball(7.5)))).toBe('within')
    const { verdict, partsBeyond } = judge(estimateOf(ball(8)), { toleranceMm: 3, usToMri: IDENTITY_TRANSFORM })
    expect(verdict).toBe('exceeds')
    expect(distance(partsBeyond[0].centreRas, middle)).toBeLessThan(2)
  })

  test('a part that stands out rules out within, though it reads under the tolerance', () => {
    const bump = (heightMm: number) => estimateOf((ras) => (distance(ras, middle) <= 8 ? heightMm : 0.5))
    expect(outcome(bump(2.2), { toleranceMm: 4 })).toBe('borderline')
    expect(outcome(bump(1.8), { toleranceMm: 4 })).toBe('within')
    expect(
      outcome(
        estimateOf(() => 2.2),
        { toleranceMm: 4 },
      ),
    ).toBe('within')
  })

  test('parts on opposite faces are not joined', () => {
    expect(
      judge(
        estimateOf(([x]) => (x === 0 || x === 39 ? 8 : 0)),
        { toleranceMm: 3, usToMri: IDENTITY_TRANSFORM },
      ).partsBeyond,
    ).toEqual([])
  })

  test('the first reason gives the mean, its bounds and the share', () => {
    const { reasons } = judge(
      estimateOf(([x]) => (x < 4 ? null : 5)),
      { toleranceMm: 3, usToMri: IDENTITY_TRANSFORM },
    )
    expect(reasons[0]).toMatch(/5\.0 mm \(3\.7 to 6\.4 mm\) over the 90%/)
  })

  test('a doubt or a landmark withdraws within, and no landmark grants it', () => {
    const landmarksOff = (mm: number) => [{ label: '', us: middle, mri: [20 + mm, 20, 20] as const }]
    expect(outcome(estimateOf(() => 0.5, ['Reversed.']))).toBe('contradicted')
    expect(
      outcome(
        estimateOf(() => 0.5),
        { landmarks: landmarksOff(NaN) },
      ),
    ).toBe('contradicted')
    expect(
      outcome(
        estimateOf(() => 0.5),
        { landmarks: landmarksOff(3.5) },
      ),
    ).toBe('contradicted')
    expect(
      outcome(
        estimateOf(() => 0.5),
        { landmarks: landmarksOff(1) },
      ),
    ).toBe('within')
    expect(
      outcome(
        estimateOf(() => 2),
        { landmarks: landmarksOff(0) },
      ),
    ).toBe('borderline')
  })
})

describe('over a region of interest', () => {
  const estimate = estimateOf((ras) => (ras[2] > 35 ? null : ball(8)(ras)))
  const targets = (...points: Vec3[]) => ({ region: { targets: points.map((ras) => ({ label: '', ras })) } })
  const cubeAt = (corner: Vec3) => ({
    size: [4, 4, 4] as const,
    voxelToRas: translation(corner),
    voxels: new Uint8Array(64).fill(1),
  })

  test('every target counts on its own', () => {
    expect(outcome(estimate, targets([5, 5, 5]))).toBe('within')
    expect(outcome(estimate, targets([5, 5, 5], [6, 5, 5], [7, 5, 5], middle))).toBe('exceeds')
    expect(outcome(estimate, targets([5, 5, 5], [5, 5, 38]))).toBe('lacks-evidence')
    expect(outcome(estimate, targets([5, 5, 5], [5, 5, -9]))).toBe('lacks-evidence')
  })

  test('targets and masks are in the MRI’s coordinates', () => {
    const usToMri = affineTransform(translation([100, 0, 0]))
    expect(outcome(estimate, { usToMri, ...targets([120, 20, 20]) })).toBe('exceeds')
    expect(outcome(estimate, { usToMri, region: { mask: cubeAt([118, 18, 18]) } })).toBe('exceeds')
  })

  test('a margin that leaves the sweep lacks evidence', () => {
    expect(outcome(estimate, { region: { mask: cubeAt([2, 2, 2]), marginMm: 2 } })).toBe('within')
    expect(outcome(estimate, { region: { mask: cubeAt([2, 2, 2]), marginMm: 8 } })).toBe('lacks-evidence')
  })
})

test('points are interpolated, and null without evidence', () => {
  const { map } = estimateOf(([x]) => (x > 30 ? null : x / 10))
  expect(estimateAt(map, [12.5, 3.2, 7]).errorMm).toBeCloseTo(1.25)
  expect(estimateAt(map, [30.4, 3, 7]).errorMm).toBeCloseTo(3)
  expect(estimateAt(map, [31, 3, 7])).toMatchObject({
    errorMm: null,
    intervalMm: null,
    uncertaintyMm: null,
    vectorMm: null,
  })
})

test('a patch is 16.5 mm wide and holds its mean', () => {
  const { patches } = estimateOf(([x]) => x / 10)
  expect(distance(rasOfIndex(patches, 0), rasOfIndex(patches, 1))).toBe(16.5)
  expect(estimateAt(patches, [19.5, 19.5, 19.5]).errorMm).toBeCloseTo(1.95)
})
