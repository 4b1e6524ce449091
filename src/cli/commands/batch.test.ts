import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { writeResectCase } from '../../../test/resect-folder.ts'
import { runCli, scratchFolder } from '../../../test/run-cli.ts'
import { rowsOf } from '../../core/library/library.ts'
import { runBatch } from '../../engine/batch/run-batch.ts'
import { createJob } from '../../engine/compute/create-job.ts'
import { checkCase, listLibrary } from '../../engine/library/list-library.ts'

const root = mkdtempSync(join(tmpdir(), 'shiftscope-'))
let files
beforeAll(() => void (files = writeResectCase(join(root, 'data'), 1, 7)))
afterAll(() => rmSync(root, { recursive: true }))

test('methods are ranked by landmarks, bad files cost only themselves, and a second run redoes only what changed', () => {
  const folder = scratchFolder()
  const [manifest, out, broken, truth] = ['manifest.csv', 'out', 'broken.tfm', 'truth.tfm'].map((name) =>
    join(folder, name),
  )
  writeFileSync(broken, 'not a transform')
  writeFileSync(join(folder, 'cut.nii.gz'), readFileSync(files.us).subarray(0, 5000))
  cpSync(files.truth, truth)
  const lines = [
    'id,mri,us,landmarks,transform exact,transform broken',
    `=Surname/../x,${files.mri},${files.us},${files.landmarks},truth.tfm,broken.tfm`,
    `1-cut,${files.mri},cut.nii.gz,,,`,
    `absent,${files.mri},absent.nii,,,`,
  ]
  writeFileSync(manifest, lines.join('\n'))
  const run = () => runCli('batch', manifest, '--out', out, '--json')
  const first = run()
  expect(first.status).toBe(0)
  const { results, methods, skipped } = first.json()
  const [header, exact, unread] = results.filter((row) => row.case !== '1-cut')
  expect(header.outcome).toMatchObject({ verdict: 'exceeds', landmarks: 15 })
  expect(exact.outcome.estimatedMm).toBeLessThan(header.outcome.estimatedMm / 2)
  expect(exact.outcome.smallestJacobian).toBeGreaterThan(0)
  expect([unread.outcome, unread.messages[0]]).toEqual([null, expect.stringContaining('broken.tfm')])
  expect(results.find((row) => row.case === '1-cut').messages[0]).toContain('cut.nii.gz')
  expect(skipped.map(({ id }) => id)).toEqual(['absent'])
  expect(methods.map(({ method, rank }) => [method, rank])).toEqual([
    ['exact', 1],
    ['As acquired', 2],
    ['broken', null],
  ])

  expect(exact.report).toBe('cases/Surname-x/before/exact/report.html')
  expect(readFileSync(join(out, exact.report), 'utf8')).toContain('Synthetic case')
  expect(readFileSync(join(out, 'results.csv'), 'utf8')).toContain("\n'=Surname/../x,before,exact,assessed,")
  expect(readFileSync(join(out, 'summary.html'), 'utf8')).not.toMatch(/Surname|shiftscope-/)
  expect(readdirSync(dirname(files.mri))).toHaveLength(1)

  writeFileSync(truth, 'spoilt')
  const again = run()
    .json()
    .results.filter((row) => row.case !== '1-cut')
  expect(again[0]).toEqual({ ...header, resumed: true })
  expect(again[1].outcome).toBeNull()
  expect(existsSync(join(out, exact.report))).toBe(false)
})

test('--save-work fills the library', async () => {
  const folder = scratchFolder()
  cpSync(join(root, 'data'), folder, { recursive: true })
  const { stdout } = runCli('batch', folder, '--out', join(folder, 'out'), '--save-work', '--tolerance', '2.5')
  expect(stdout).toContain('Assessed 1 of 1.')
  const { cases } = await listLibrary(folder, {})
  expect(rowsOf(await checkCase(cases[0].found, {}))).toMatchObject([
    { state: 'exceeds', outcome: { toleranceMm: 2.5 } },
  ])
})

test('a batch in which nothing can be assessed is bad input', () => {
  const folder = scratchFolder()
  expect(runCli('batch', folder, '--out', folder)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('holds no cases'),
  })
  for (const name of ['Case1-FLAIR.nii', 'Case1-US-before.nii']) writeFileSync(join(folder, name), 'text')
  expect(runCli('batch', folder, '--out', folder)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('No case could be assessed'),
  })
})

test('a cancelled batch lists what it did not reach', async () => {
  const [out, stop] = [scratchFolder(), new AbortController()]
  const job = createJob({ signal: stop.signal, onProgress: () => stop.abort() })
  await expect(runBatch(join(root, 'data'), { out, toleranceMm: 3 }, job)).rejects.toThrow(/abort/)
  expect(readFileSync(join(out, 'results.csv'), 'utf8')).toContain('Case1,before,As acquired,not assessed')
})
