import { mean, standardDeviation } from 'simple-statistics'
import { describe, expect, it } from 'vitest'
import { Evidence } from '../assessment/assessment.ts'
import { blankMap } from '../assessment/error-map.ts'
import { IDENTITY } from '../geometry/affine.ts'
import { seededRandom } from '../numeric/random.ts'
import { dropoutMasks, summariseSamples } from './monte-carlo.ts'
import { networkMap } from './network-map.ts'
import { patchBatch } from './patch-input.ts'
import { SCORE_FEATURES } from './score-features.ts'
import { randomCrops } from './score-input.ts'
import { SparseLattice } from './sparse-lattice.ts'

const channel = ({ values }, n) => Array.from(values).filter((_, at) => at % 2 === n)

describe('a batch of patches', () => {
  const patch = new Float32Array(33 ** 3).map((_, at) => (at % 33 < 8 ? 0 : 50 + (at % 101)))
  const pair = Float32Array.from([...patch, ...patch.map((value) => 7 * value)])

  it("is standardised over the voxels with data, whatever the scanner's gain", () => {
    const [mri, us] = [0, 1].map((n) => channel(patchBatch([pair]), n))
    const data = mri.filter((_, at) => patch[at] !== 0)
    expect([mean(data), standardDeviation(data), mri[0]]).toEqual([expect.closeTo(0), expect.closeTo(1), 0])
    expect(Math.max(...us.map((value, at) => Math.abs(value - mri[at])))).toBeLessThan(1e-5)
  })

  it('flips both images together, and gives each its own noise', () => {
    const flipped = patchBatch([pair], { noise: 0, flips: true, random: seededRandom(1) })
    expect(channel(flipped, 0)).not.toEqual(channel(patchBatch([pair]), 0))
    const apart = (batch) => standardDeviation(channel(batch, 0).map((value, at) => value - batch.values[2 * at + 1]))
    expect(apart(flipped)).toBeLessThan(1e-5)
    expect(apart(patchBatch([pair], { noise: 0.5, flips: false, random: seededRandom(2) }))).toBeGreaterThan(0.02)
  })
})

it('crops, flips and swaps a sweep without parting a cell from its label', () => {
  const cells = new SparseLattice(
    [5, 6, 7],
    [...Array(210).keys()].filter((node) => node % 4 > 0),
  )
  const labelsMm = Float32Array.from(cells.nodes)
  const features = new Float32Array(SCORE_FEATURES * labelsMm.length).map(
    (_, at) => labelsMm[Math.floor(at / SCORE_FEATURES)],
  )
  const batch = randomCrops(Array(20).fill({ cells, labelsMm, features }), 4, seededRandom(1))
  expect(batch.cells.values.map((at) => batch.features.values[SCORE_FEATURES * at])).toEqual(batch.labelsMm.values)
  expect(batch.mask.values.filter(Boolean)).toHaveLength(batch.cells.values.length)
})

it('draws dropout masks that keep the mean, and sums their samples up', () => {
  const { dropout0 } = dropoutMasks({ head: [{ width: 2, dropout: 0.2 }] }, 5000, 1, seededRandom(1))
  const summary = summariseSamples({ shape: [5000, 2], values: dropout0.values })
  expect([...summary]).toEqual([1, 0.5, 1, 0.5].map((value) => expect.closeTo(value, 1)))
})

it('lets the search answer beyond the range of a network that says "small", and gives no number without evidence', () => {
  const grid = { size: [5, 1, 1], voxelToRas: IDENTITY }
  const search = blankMap(grid, Uint8Array.of(1, 1, 1, 1, Evidence.noMatch), true)
  search.errorMm.set([2, 7, 20, 5])
  search.lowerMm.set([0, 1, 18, 4])
  search.upperMm.set([4, 9, 22, 6])
  const predictions = new Float32Array(10).map((_, at) => (at % 2 ? 0 : 1))
  const calibration = { floorMm: 1, spreadFactor: 0, reach: 2 }
  const sweep = { grid, cells: new SparseLattice(grid.size, [0, 1, 2, 3, 4]), predictions }
  const { map, handedOver } = networkMap(sweep, search, { calibration, rangeMm: 6 })
  expect([...map.errorMm]).toEqual([1, 4, 20, 5, NaN])
  expect([...map.upperMm]).toEqual([3, 6, 22, 6, NaN])
  expect([handedOver, map.vectorMm]).toEqual([0.75, null])
})
