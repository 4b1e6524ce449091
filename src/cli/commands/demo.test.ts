import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { runCli, scratchFolder } from '../../../test/run-cli.ts'

test('the demo exceeds the tolerance, with bounds that hold its known error', () => {
  const run = runCli('demo', '--out', scratchFolder(), '--json')
  expect(run.status).toBe(0)
  const { truth, assessment, assessmentFolder, files } = run.json()
  expect(truth.meanErrorMm).toBeCloseTo(5, 0)
  expect(assessment.verdict).toBe('exceeds')
  expect(assessment.overall.boundsMm[0]).toBeLessThan(truth.meanErrorMm)
  expect(assessment.overall.boundsMm[1]).toBeGreaterThan(truth.meanErrorMm)
  expect(assessment.landmarks).toHaveLength(15)
  expect(existsSync(join(assessmentFolder, 'report.html'))).toBe(true)
  for (const image of [files.mri, files.us])
    expect(gunzipSync(readFileSync(image)).toString('latin1', 148, 228)).toContain('Synthetic')
  for (const text of [files.landmarks, truth.transform]) expect(readFileSync(text, 'utf8')).toContain('Synthetic')
})

test('--no-assess only writes the case', () => {
  const out = scratchFolder()
  const { stdout } = runCli('demo', '--out', out, '--seed', '7', '--shift', '0', '--no-assess')
  expect(stdout).toContain('true error is 0.0 mm')
  expect(existsSync(join(out, 'Synthetic7', 'US', 'Synthetic7-US-before.nii.gz'))).toBe(true)
  expect(existsSync(join(out, 'Synthetic7', 'Assessment'))).toBe(false)
})

test.each([
  ['--seed', 'one'],
  ['--shift', '500'],
])('%s %s is refused', (option, value) => {
  const { status, stderr } = runCli('demo', '--out', scratchFolder(), option, value)
  expect([status, stderr]).toEqual([2, expect.stringContaining('It must be')])
})
