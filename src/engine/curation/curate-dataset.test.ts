import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { phantomCase, writePhantomCase } from '../../../test/phantom-cases.ts'
import { runCli, scratchFolder } from '../../../test/run-cli.ts'
import { dataPath, hasData } from '../../../test/shared-data.ts'
import { resample } from '../../core/geometry/resample.ts'
import { loadCase } from '../cases/load-case.ts'
import { createJob } from '../compute/create-job.ts'
import { curateDataset, type CurateOptions } from './curate-dataset.ts'
import { acquiredFiles, readCaseVolume, readDataset, readDeformation, readPatches } from './read-dataset.ts'

const settings = { spacingMm: 1, patchVoxels: 9, maxOffsetVoxels: 3, deformations: 2 }
const flags = ['--spacing-mm', '1', '--patch-voxels', '9', '--deformations', '2']
const cases = mkdtempSync(join(tmpdir(), 'shiftscope-'))
const curate = (out: string, options: CurateOptions = {}, job = createJob()) =>
  curateDataset(cases, out, { settings, ...options }, job)
const contents = (out: string) =>
  ['dataset.json', 'samples.csv', 'cases/Case3/patches.npy'].map((file) => readFileSync(join(out, file), 'latin1'))

beforeAll(async () => {
  for (const number of [1, 2, 3, 5]) await writePhantomCase(cases, number)
  await writePhantomCase(cases, 4, { ...phantomCase(4), landmarks: [] })
  truncateSync(join(cases, 'Case5/US/Case5-US-before.nii.gz'), 2000)
})
afterAll(() => rmSync(cases, { recursive: true }))

test('the command curates what it can, and says what it skipped', () => {
  const out = scratchFolder()
  const answer = runCli('curate', cases, '--out', out, '--seed', '7', '--json', ...flags).json()
  expect(answer).toMatchObject({
    cases: [1, 2, 3].map((n) => ({
      id: `Case${n}`,
      landmarks: 10,
      residualMm: expect.closeTo(0, 3),
      suspectLandmarks: [],
    })),
    skipped: [
      { id: 'Case4', reason: expect.stringMatching(/no MRI-ultrasound landmarks/) },
      { id: 'Case5', reason: expect.stringMatching(/Case5-US-before.*truncated/) },
    ],
    samples: 60,
    errorsMm: { bspline: { count: 60 } },
  })
  const { stdout } = runCli(
    'curate',
    cases,
    '--out',
    out,
    '--exclude',
    'Case2#4=on a vessel',
    '--exclude',
    'Case3=motion = blur',
  )
  expect(stdout).toMatch(/Skipped Case3: Excluded: motion = blur/)
  expect(stdout).toMatch(/patch error has mean[^]*█[^]*38 patch pairs from 2 cases.*seed 7; 1 kept/)
  expect(existsSync(join(out, 'cases/Case3'))).toBe(false)
  expect(runCli('curate', cases, '--out', out, '--include', 'Case3', '--json').json().samples).toBe(58)
})

test.each([
  [['--shard', '0/4'], /from 1 to n/],
  [['--exclude', 'Case1'], /Give a reason/],
  [['--exclude', 'Case9=typo'], /"Case9" is not among the cases/],
  [['--exclude', 'Case1#11=typo'], /no landmark 11/],
  [['--patch-voxels', '32'], /patchVoxels.*odd/],
  [['--stages', 'after'], /No case could be curated[^]*Case1: It has no sweep from after/],
])('the command refuses %j', (args, message) => {
  expect(runCli('curate', cases, '--out', scratchFolder(), ...args)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  })
})

test('a sample can be rebuilt from the stored volumes and transforms', async () => {
  const out = scratchFolder()
  await curate(out, { settings: { ...settings, protocols: ['bspline', 'rigid'] } })
  const dataset = await readDataset(out)
  const record = dataset.cases[1]
  const us = await readCaseVolume(dataset, record, 'us')
  for (const row of [13, 37]) {
    const {
      deformation,
      centreVoxel: [i, j, k],
    } = record.samples[row]
    const deformed = await resample(us, record.grid, await readDeformation(dataset, record, deformation), createJob())
    const patch = (await readPatches(dataset, record, [row])).subarray(9 ** 3)
    const [nx, ny] = record.grid.size
    for (let n = 0; n < 9; n++)
      expect(patch[n * (1 + 9 + 81)]).toBeCloseTo(deformed.voxels[i + n - 4 + nx * (j + n - 4 + ny * (k + n - 4))], 3)
  }
  const { landmarks } = await loadCase(acquiredFiles(dataset, record)!, createJob())
  expect(record.landmarks).toMatchObject(landmarks)

  const labels = readFileSync(join(out, 'cases/Case2/labels.npy'))
  expect(labels.toString('latin1', 0, 128)).toMatch(
    /^\x93NUMPY..v.\{'descr': '<f4', 'fortran_order': False, 'shape': \(40,\), \} +\n$/s,
  )
  expect(labels.readFloatLE(128 + 4 * 13)).toBeCloseTo(record.samples[13].errorMm, 5)
})

test('shards, and a run that was interrupted, give the same files as one run', async () => {
  const [whole, sharded, interrupted] = [scratchFolder(), scratchFolder(), scratchFolder()]
  await curate(whole)

  expect((await curate(sharded, { shard: { index: 2, count: 3 } })).dataset).toBeNull()
  await expect(readDataset(sharded)).rejects.toThrow(/unfinished/)
  await Promise.all([3, 1].map((index) => curate(sharded, { shard: { index, count: 3 } })))
  expect(contents(sharded)).toEqual(contents(whole))

  const stop = new AbortController()
  const job = createJob({
    signal: stop.signal,
    onProgress: ({ stage, fraction }) => (/Case3/.test(stage) && fraction > 0.6 ? stop.abort() : undefined),
  })
  await expect(curate(interrupted, {}, job)).rejects.toThrow(/abort/)
  const written = () => statSync(join(interrupted, 'cases/Case1/patches.npy')).mtimeMs
  const before = written()
  truncateSync(join(interrupted, 'cases/Case2/patches.npy'), 999)
  expect((await curate(interrupted)).resumed).toBe(1)
  expect(written()).toBe(before)
  expect(contents(interrupted)).toEqual(contents(whole))
})

test('a changed source is curated again, and a changed split is not', async () => {
  const [own, out] = [scratchFolder(), scratchFolder()]
  for (const number of [1, 2]) await writePhantomCase(own, number)
  await curateDataset(own, out, { settings }, createJob())
  await writePhantomCase(own, 2, phantomCase(9))
  const run = await curateDataset(own, out, { settings: { split: 'leave-one-out' } }, createJob())
  expect(run).toMatchObject({ resumed: 1, dataset: { folds: [{ test: ['Case1'] }, { test: ['Case2'] }] } })
})

test('nothing is overwritten unasked', async () => {
  const [out, foreign] = [scratchFolder(), scratchFolder()]
  await curate(out)
  const before = contents(out)
  await expect(curate(out, { settings: { seed: 1 } })).rejects.toThrow(/seed is 0, not 1.*--replace/)
  expect(contents(out)).toEqual(before)
  expect((await curate(out, { settings: { ...settings, seed: 1 }, replace: true })).resumed).toBe(0)
  mkdirSync(join(foreign, 'cases'))
  await expect(curate(foreign)).rejects.toThrow(/not a data set/)
  writeFileSync(join(out, 'dataset.json'), before[0].replace('"version": 1', '"version": 2'))
  await expect(readDataset(out)).rejects.toThrow(/another version/)
})

test('cases made in memory keep their patient together, whatever their ids', async () => {
  const out = scratchFolder()
  const sources = ['../a', '=A', 'b', 'B'].map((id, n) => ({
    id,
    patient: `P${n % 2}`,
    collection: 'simulated',
    contrast: null,
    files: null,
    notes: [],
    identify: async () => `${n}`,
    load: async () => ({ ...phantomCase(n), trueUsToMri: phantomCase(n).motion }),
  }))
  const { dataset } = await curateDataset(sources, out, { settings }, createJob())
  expect(new Set(dataset!.cases.map(({ folder }) => folder.toLowerCase())).size).toBe(4)
  const rows = readFileSync(join(out, 'samples.csv'), 'utf8').trim().split('\n').slice(1)
  expect(new Set(rows.map((row) => row.split(',').slice(1, 3).join())).size).toBe(2)
  expect(rows.some((row) => row.startsWith('='))).toBe(false)
})

test.skipIf(!hasData('resect'))('real cases get a truth that passes through their landmarks without folding', () => {
  const {
    cases: real,
    skipped,
    samples,
  } = runCli('curate', dataPath('resect'), '--out', scratchFolder(), '--deformations', '1', '--json').json()
  expect([real.map(({ contrast }: { contrast: string }) => contrast), skipped.length, samples]).toEqual([
    ['T1', 'T1', 'FLAIR'],
    19,
    46,
  ])
  for (const { residualMm, smallestJacobian, leaveOneOutMm } of real) {
    expect(residualMm).toBeLessThan(0.01)
    expect(smallestJacobian).toBeGreaterThan(0.5)
    expect(leaveOneOutMm).toBeLessThan(1.5)
  }
})
