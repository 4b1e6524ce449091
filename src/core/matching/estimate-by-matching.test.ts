import { median } from 'simple-statistics'
import { beforeAll, expect, test } from 'vitest'
import { dataPath, hasData } from '../../../test/shared-data.ts'
import { createJob } from '../../engine/compute/create-job.ts'
import { WorkerPool } from '../../engine/compute/pool.ts'
import { readVolume } from '../../engine/formats/read-volume.ts'
import { Evidence, type Estimate } from '../assessment/assessment.ts'
import { estimateAt, evidenceAt } from '../assessment/estimate-at.ts'
import { judge } from '../assessment/judge.ts'
import { chain, radians, rotation, scaling, translation, type Affine } from '../geometry/affine.ts'
import { rasOfIndex } from '../geometry/grid.ts'
import {
  affineTransform,
  IDENTITY_TRANSFORM,
  invertTransform,
  pointMapper,
  type Transform,
} from '../geometry/transform.ts'
import { centroid, distance, type Vec3 } from '../geometry/vec3.ts'
import type { Volume } from '../geometry/volume.ts'
import { measuredErrorVectors } from '../landmarks/landmarks.ts'
import { seededRandom } from '../numeric/random.ts'
import { simulateCase, type SimulatedCase } from '../simulation/simulate-case.ts'
import { simulatePatient } from '../simulation/simulate-patient.ts'
import { estimateByMatching, type Images } from './estimate-by-matching.ts'
import { prepareMri } from './prepare-mri.ts'

let patient: SimulatedCase
let clean: Estimate
let centre: Vec3

const estimate = (changes: Partial<Images> = {}, job = createJob()) =>
  estimateByMatching({ ...patient, usToMri: IDENTITY_TRANSFORM, ...changes }, job)
const moved = (volume: Volume, motion: Affine) => ({ ...volume, voxelToRas: chain(volume.voxelToRas, motion) })
const repainted = (volume: Volume, paint: (value: number, index: number) => number) => ({
  ...volume,
  voxels: Float32Array.from(volume.voxels, paint),
})

/** The mean miss at the landmarks, in mm. An unanswered landmark makes it NaN. */
function missOf({ map }: Estimate, usToMri: Transform = IDENTITY_TRANSFORM) {
  const truths = measuredErrorVectors(patient.landmarks, usToMri)
  const misses = patient.landmarks.map(({ us }, n) => distance(estimateAt(map, us).vectorMm ?? [NaN, 0, 0], truths[n]))
  return misses.reduce((sum, miss) => sum + miss) / misses.length
}

beforeAll(async () => {
  patient = await simulateCase({ seed: 5, shift: { meanMm: 5, local: [{ sizeMm: 6, acrossMm: 24 }] } }, createJob())
  centre = centroid(patient.landmarks.map(({ us }) => us))
  clean = await estimate()
})

test('the shift and a local bulge are found', () => {
  expect(missOf(clean)).toBeLessThan(0.6)
  const [bump] = patient.localDeformations
  const [truth] = measuredErrorVectors(
    [{ label: '', us: bump.centre, mri: pointMapper(patient.trueUsToMri)(bump.centre) }],
    IDENTITY_TRANSFORM,
  )
  expect(distance(estimateAt(clean.map, bump.centre).vectorMm!, truth)).toBeLessThan(2)
})

test('the uncertainty is higher at the bulge than at the landmarks', () => {
  const sigmaAt = (ras: Vec3) => estimateAt(clean.map, ras).uncertaintyMm!
  expect(sigmaAt(patient.localDeformations[0].centre)).toBeGreaterThan(
    median(patient.landmarks.map(({ us }) => sigmaAt(us))) + 0.1,
  )
})

test('a registration 20 mm and 17° further off is captured', async () => {
  const usToMri = affineTransform(
    chain(rotation([radians(10), radians(-10), radians(10)], centre), translation([12, 12, -10])),
  )
  expect(missOf(await estimate({ usToMri }), usToMri)).toBeLessThan(0.8)
})

test('the correction leaves little error, but its bounds keep the estimator’s own', async () => {
  const usToMri = clean.correctedUsToMri!
  const { overall } = judge(await estimate({ usToMri }), { toleranceMm: 3, usToMri })
  expect(overall!.meanErrorMm).toBeLessThan(0.8)
  expect(overall!.boundsMm[1]).toBeGreaterThan(2.5)
})

test('one thread and a prepared MRI give the same numbers', async () => {
  const job = createJob({ compute: new WorkerPool(1) })
  const { map } = await estimate({ mri: await prepareMri(patient.mri, job) }, job)
  expect(Buffer.from(map.vectorMm!.buffer).equals(Buffer.from(clean.map.vectorMm!.buffer))).toBe(true)
})

test('a grey background, another scale and stray NaN voxels change little', async () => {
  const random = seededRandom('holes')
  const us = repainted(patient.us, (value) => (random.uniform() < 0.01 ? NaN : value / 255 - 0.5))
  const mri = repainted(patient.mri, (value) => (random.uniform() < 0.01 ? NaN : 40 * value))
  expect(missOf(await estimate({ us, mri }))).toBeLessThan(missOf(clean) + 0.15)
})

test('a shadow and the part beyond the MRI get no number', async () => {
  const us = repainted(patient.us, (value, index) =>
    value > 0 && distance(rasOfIndex(patient.us, index), centre) < 8 ? value / 30 : value,
  )
  const mri = repainted(patient.mri, (value, index) => (rasOfIndex(patient.mri, index)[1] > centre[1] + 10 ? 0 : value))
  const { map } = await estimate({ us, mri })
  expect(evidenceAt(map, centre)).toBe(Evidence.noSignal)
  expect(map.evidence).toContain(Evidence.noMri)
  expect(map.evidence).toContain(Evidence.supported)
  expect(
    map.errorMm.every((value, index) => Number.isNaN(value) === (map.evidence[index] !== Evidence.supported)),
  ).toBe(true)
})

test.each<[string, () => Partial<Images>]>([
  ['a mirrored MRI', () => ({ mri: moved(patient.mri, scaling([-1, 1, 1])) })],
  ['an MRI that lies elsewhere', () => ({ mri: moved(patient.mri, translation([500, 0, 0])) })],
  ['an empty ultrasound', () => ({ us: repainted(patient.us, () => 0) })],
])('%s gets no number and no correction', async (_, changes) => {
  const result = await estimate(changes())
  expect(result.map.errorMm.every(Number.isNaN)).toBe(true)
  expect(result.correctedUsToMri).toBeNull()
  expect(judge(result, { toleranceMm: 50, usToMri: IDENTITY_TRANSFORM }).cause).toBe('lacks-evidence')
})

test('a mirrored head that comes near a match is named', async () => {
  const other = await simulateCase({ seed: 1 }, createJob())
  const { doubts, correctedUsToMri } = await estimate({ mri: moved(other.mri, scaling([-1, 1, 1])), us: other.us })
  expect(doubts.join()).toMatch(/left and right are exchanged/)
  expect(correctedUsToMri).toBeNull()
})

test.skipIf(!hasData('brains'))(
  'a mirrored brain is named even when its other hemisphere matches strongly',
  async () => {
    const { volume } = await readVolume(dataPath('brains', 'ms-ljubljana', 'patient26_FLAIR.nii.gz'))
    const options = { seed: 9126, shift: { meanMm: 2 }, skull: true }
    const { mri, us } = await simulatePatient({ mri: volume, anatomy: volume }, options, createJob())
    const { matchStrength, doubts, correctedUsToMri } = await estimate({ mri: moved(mri, scaling([-1, 1, 1])), us })
    expect(matchStrength).toBeGreaterThan(25)
    expect(doubts.join()).toMatch(/left and right are exchanged/)
    expect(correctedUsToMri).toBeNull()
  },
)

test.skipIf(!hasData('resect', 'Case18') || !hasData('brains'))(
  'the same lobe of another brain gets no map',
  async () => {
    const { volume: us } = await readVolume(dataPath('resect', 'Case18', 'US', 'Case18-US-before.nii.gz'))
    const { volume } = await readVolume(dataPath('brains', 'ms-ljubljana', 'patient26_FLAIR.nii.gz'))
    const voxelToRas = [
      -0.987, -0.1298, -0.095, 132.71, -0.1044, 0.9663, -0.2355, -77.4, -0.1224, 0.2225, 0.9672, -95.08,
    ]
    const { matchStrength, doubts, map } = await estimate({ mri: { ...volume, voxelToRas }, us })
    expect(matchStrength).toBeGreaterThan(20)
    expect(doubts.join()).toMatch(/as it would in another brain/)
    expect(map.errorMm.every(Number.isNaN)).toBe(true)
  },
)

test.each([8, 40])('a registration of %d mm given the wrong way round is named', async (mm) => {
  const away = translation([mm, 0, 0])
  const { doubts } = await estimate({ mri: moved(patient.mri, away), usToMri: invertTransform(affineTransform(away)) })
  expect(doubts.join()).toMatch(/inverse of this registration fits/)
})

test('a sweep is matched to an earlier sweep', async () => {
  const { map } = await estimate({ mri: moved(patient.us, translation([3, -4, 0])), sameModality: true })
  expect(distance(estimateAt(map, centre).vectorMm!, [3, -4, 0])).toBeLessThan(0.3)
})

test('a cancelled estimate stops, and leaves the pool usable', async () => {
  const cancellation = new AbortController()
  const job = createJob({
    signal: cancellation.signal,
    onProgress: ({ fraction }) => fraction > 0.2 && cancellation.abort(),
  })
  await expect(estimate({}, job)).rejects.toMatchObject({ name: 'AbortError' })
  expect(missOf(await estimate())).toBe(missOf(clean))
})
