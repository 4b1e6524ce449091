import { mean } from 'simple-statistics'
import { describe, expect, test } from 'vitest'
import { anatomy, phantomCase } from '../../../test/phantom-cases.ts'
import { createJob } from '../../engine/compute/create-job.ts'
import { WorkerPool } from '../../engine/compute/pool.ts'
import { applyToPoint, scaling, translation } from '../geometry/affine.ts'
import { nearestIndex, rasOfIndex, spacingMm, type Grid } from '../geometry/grid.ts'
import { mappedVoxels, smallestJacobian } from '../geometry/jacobian.ts'
import { pointMapper } from '../geometry/transform.ts'
import { add, centroid, distance, length, perAxis, subtract } from '../geometry/vec3.ts'
import { SPLITS } from './choices.ts'
import { drawDeformations } from './deformations.ts'
import { cutPatches, prepareCase } from './prepare-case.ts'
import { curationSettingsSchema, type CurationSettings } from './settings.ts'
import { splitPatients } from './splits.ts'
import type { CurationInput } from './truth.ts'

const SIDE = 9
const phantom = phantomCase(1)
const settingsWith = (changes: Partial<CurationSettings> = {}) =>
  curationSettingsSchema.parse({ spacingMm: 1, patchVoxels: SIDE, maxOffsetVoxels: 3, deformations: 2, ...changes })
const prepare = (input: CurationInput, changes?: Partial<CurationSettings>) =>
  prepareCase('A', input, settingsWith(changes), createJob())

describe('the truth', () => {
  test.each([
    ['silver', phantom],
    ['exact', { ...phantom, landmarks: [], trueUsToMri: phantom.motion }],
  ])('the %s truth puts the ultrasound on the MRI', async (truth, input) => {
    const prepared = await prepare(input, { samplings: ['sweep'] })
    expect(prepared.truth).toBe(truth)
    for (const spacing of spacingMm(prepared.grid)) expect(spacing).toBeCloseTo(1)
    const gaps = (voxels: Float32Array) =>
      [...voxels].flatMap((value, n) =>
        length(rasOfIndex(prepared.grid, n)) < 13 ? Math.abs(value - prepared.mri.voxels[n]) : [],
      )
    expect(Math.max(...gaps(prepared.us.voxels))).toBeLessThan(1.5)
    expect(mean(gaps(prepared.usAcquired.voxels))).toBeGreaterThan(5)
    // The crop loses none of the sweep.
    const filled = (voxels: Float32Array) => voxels.reduce((sum, value) => sum + value)
    expect(filled(prepared.us.voxels) / filled(phantom.us.voxels)).toBeCloseTo(1, 2)
  })

  test('a misplaced landmark is flagged; excluded, it is in neither the fit nor the patches', async () => {
    const landmarks = phantom.landmarks.with(2, {
      ...phantom.landmarks[2],
      mri: add(phantom.landmarks[2].mri, [0, 0, -4]),
    })
    const flagged = await prepare({ ...phantom, landmarks })
    expect(flagged.landmarks.filter(({ suspect }) => suspect)).toMatchObject([
      { number: 3, leaveOneOutMm: expect.closeTo(4) },
    ])
    const without = await prepare({ ...phantom, landmarks, excludedLandmarks: new Map([[3, 'on a vessel']]) })
    expect(without.landmarks[2]).toMatchObject({ excluded: 'on a vessel', residualMm: expect.closeTo(4) })
    expect(new Set(without.places.map(({ landmark }) => landmark))).toEqual(new Set([1, 2, 4, 5, 6, 7, 8, 9, 10]))
  })

  const [first, second, ...rest] = phantom.landmarks
  test.each([
    [/folding.*landmark 1, 2/, { landmarks: [{ ...first, mri: second.mri }, { ...second, mri: first.mri }, ...rest] }],
    [/Only 0 of 10 landmarks lie in the sweep/, { us: { ...phantom.us, voxelToRas: translation([90, 0, 0]) } }],
    [/MRI covers almost none/, { mri: { ...phantom.mri, voxelToRas: translation([90, 0, 0]) } }],
    [/at least 3 landmark pairs/, { landmarks: [first, second] }],
  ])('refuses a case: %s', async (reason, changes) => {
    await expect(prepare({ ...phantom, ...changes })).rejects.toThrow(reason)
  })
})

describe('patches', () => {
  const everything: Partial<CurationSettings> = {
    protocols: ['bspline', 'rigid', 'shift'],
    samplings: ['landmarks', 'shifted', 'sweep'],
    sweepPatches: 4,
  }

  test('hold what their deformation says, and are labelled with its mean length', async () => {
    const prepared = await prepare(phantom, everything)
    const { samples, patches } = await cutPatches(prepared, SIDE, createJob())
    expect(samples).toHaveLength(6 * (10 + 10 + 4))
    for (const [n, sample] of samples.entries()) {
      const deform = pointMapper(prepared.deformations[sample.deformation].deformedToMri)
      const points = Array.from({ length: SIDE ** 3 }, (_, at) =>
        applyToPoint(
          prepared.grid.voxelToRas,
          perAxis((axis) => sample.centreVoxel[axis] - 4 + (Math.floor(at / SIDE ** axis) % SIDE)),
        ),
      )
      const errors = points.map((point) => subtract(deform(point), point))
      expect(sample.errorMm).toBeCloseTo(mean(errors.map(length)), 6)
      expect(distance(sample.vectorMm, centroid(errors))).toBeLessThan(1e-6)
      const [mri, us] = [0, 1].map((image) => patches.subarray((2 * n + image) * SIDE ** 3).slice(0, SIDE ** 3))
      expect([...mri]).toEqual(points.map((point) => prepared.mri.voxels[nearestIndex(prepared.grid, point)!]))
      const inside = points
        .map(deform)
        .flatMap((shown, at) => (length(shown) < 12 ? Math.abs(us[at] - anatomy(shown)) : []))
      expect(Math.max(0, ...inside)).toBeLessThan(2)
      expect(sample.sweepShare).toBe(us.filter(Boolean).length / SIDE ** 3)
    }
    const offsets = (sampling: string) =>
      samples
        .filter((s) => s.sampling === sampling)
        .map((s) => distance(s.centreRas, phantom.landmarks[s.landmark! - 1].mri))
    expect(Math.max(...offsets('landmarks'))).toBeLessThan(0.87)
    expect(Math.max(...offsets('shifted'))).toBeLessThan(3.87)
    expect(mean(offsets('shifted'))).toBeGreaterThan(1.8)
    expect(Math.min(...samples.filter((s) => s.sampling === 'sweep').map((s) => s.sweepShare))).toBeGreaterThan(0.4)
  })

  test('depend on the seed, but not on the threads or on what else is asked for', async () => {
    const labels = async (changes: Partial<CurationSettings>, job = createJob()) => {
      const prepared = await prepareCase('A', phantom, settingsWith(changes), job)
      const { samples } = await cutPatches(prepared, SIDE, job)
      return samples.filter((s) => s.deformation < 2 && s.sampling === 'landmarks')
    }
    const plain = await labels({})
    expect(await labels(everything, createJob({ compute: new WorkerPool(1) }))).toEqual(plain)
    expect(await labels({ seed: 1 })).not.toEqual(plain)
  })

  test('too many are refused before any work', async () => {
    await expect(prepare(phantom, { patchVoxels: 65, deformations: 1000 })).rejects.toThrow(/over 2 GB/)
  })
})

describe('deformations', () => {
  const grid: Grid = { size: [90, 70, 50], voxelToRas: scaling([0.7, 0.7, 0.7]) }
  const draw = (changes: Partial<CurationSettings>) => drawDeformations('A', grid, settingsWith(changes))
  const jacobians = (changes: Partial<CurationSettings>) =>
    draw(changes).map(({ deformedToMri }) => smallestJacobian(grid, mappedVoxels(grid, deformedToMri)))

  test('B-splines keep to their limits, and fold only when allowed to', () => {
    for (const { parameters } of draw({ deformations: 30 })) {
      expect(parameters.controlPoints).toBeLessThanOrEqual(20)
      expect(parameters.displacementMm).toBeLessThanOrEqual(30)
    }
    expect(Math.min(...jacobians({ deformations: 30 }))).toBeGreaterThan(0)
    expect(Math.min(...jacobians({ deformations: 5, allowFolding: true }))).toBeLessThan(0)
  })

  test('rigid ones average what real cases do, and shifts are uniform', () => {
    const drawn = (protocol: 'rigid' | 'shift', name: string) =>
      draw({ protocols: [protocol], deformations: 1000 }).map(({ parameters }) => parameters[name])
    expect(mean(drawn('rigid', 'shiftMm'))).toBeCloseTo(5.4, 0)
    expect(Math.max(...drawn('rigid', 'rotationDegrees'))).toBeLessThanOrEqual(14)
    expect(Math.abs(mean(drawn('shift', 'shiftMm')) - 3)).toBeLessThan(0.2)
  })
})

describe('splits', () => {
  const patients = (count: number) => Array.from({ length: 2 * count }, (_, n) => `P${n % count}`)

  test.each([
    [22, [14, 4, 4]],
    [5, [3, 1, 1]],
    [3, [1, 1, 1]],
    [2, [1, 0, 1]],
    [1, [1, 0, 0]],
  ])('%i patients with two cases each split as %j', (count, sizes) => {
    const [fold] = splitPatients(patients(count), '60/20/20', 0)
    expect(SPLITS.map((split) => fold[split].length)).toEqual(sizes)
    expect(new Set(SPLITS.flatMap((split) => fold[split])).size).toBe(count)
  })

  test('leaving one out tests each patient once, on nobody seen', () => {
    const folds = splitPatients(patients(6), 'leave-one-out', 0)
    expect(folds.map(({ test }) => test)).toEqual(
      patients(6)
        .slice(0, 6)
        .map((patient) => [patient]),
    )
    for (const fold of folds) expect(SPLITS.flatMap((split) => fold[split]).sort()).toEqual(patients(6).slice(0, 6))
  })
})
