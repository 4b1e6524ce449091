import { execFileSync } from 'node:child_process'
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { expect, it } from 'vitest'
import { writePhantomCase } from '../../test/phantom-cases.ts'
import { runCli, scratchFolder } from '../../test/run-cli.ts'
import * as api from './index.ts'

const root = resolve(import.meta.dirname, '..', '..')
const manual = readFileSync(join(root, 'docs', 'api.md'), 'utf8')

it('runs every example of the manual on the built package', () => {
  const project = scratchFolder()
  mkdirSync(join(project, 'node_modules'))
  symlinkSync(root, join(project, 'node_modules', 'shiftscope'), 'junction')
  expect(runCli('demo', '--no-assess', '--out', join(project, 'demo')).status).toBe(0)
  expect(runCli('speckle', 'demo', '--out', join(project, 'phantom.mha')).status).toBe(0)

  const [read, assessed, curated, speckle] = [...manual.matchAll(/^```js\r?\n(.*?)^```/gms)].map(([, code]) => {
    writeFileSync(join(project, 'example.mjs'), code)
    return execFileSync(process.execPath, ['example.mjs'], { cwd: project, encoding: 'utf8', stdio: 'pipe' })
  })
  // The demo's true transform takes each ultrasound landmark to its partner.
  expect(Number(/misses by ([\d.]+) mm/.exec(read)![1])).toBeLessThan(2)
  expect(assessed).toMatch(/^Synthetic1: exceeds\n(\d+\.\d mm|no evidence)/)
  expect(curated).toMatch(new RegExp(`^Synthetic1: \\d+ samples of ${2 * 33 ** 3} values`))
  expect(Math.abs(Number(/alpha is (\S+)/.exec(speckle)![1]) - 0.35)).toBeLessThan(0.15)
  expect(speckle).toMatch(/The map has \d+ by \d+ windows/)
}, 300_000)

it('documents every export', () => {
  expect(Object.keys(api).filter((name) => !manual.includes(`\`${name}`))).toEqual([])
})

it.each([
  [() => api.assess({ mri: 'a.nii', us: 'b.nii' }, { out: 'out', tolerance: 2 }), /"tolerance"/],
  [() => api.assess({ mri: 'a.nii', us: 'b.nii', transfrom: 'c.tfm' }, { out: 'out' }), /"transfrom"/],
  [() => api.assess({ mri: 'a.nii', us: 'b.nii' }, { out: 'out', toleranceMm: NaN }), /toleranceMm/],
  [() => api.assess({ mri: 'a.nii', us: 'b.nii' }), /at out/],
  [() => api.assess({ mri: 'missing.nii', us: 'missing.nii' }, { out: 'out' }), /missing\.nii/],
  [() => api.curate('cases', { out: 'out', settings: { sede: 1 } }), /sede/],
  [() => api.curate('cases', { out: 'out', shard: { index: 3, count: 2 } }), /shard/],
  [() => api.estimateSpeckle({ path: 'a.csv' }), /signal/],
  [() => api.mapSpeckle({ path: 'a.mha', signal: 'rf' }, { out: 'out', overlap: 50 }), /"overlap"/],
])('refuses bad arguments by name (%#)', async (call, named) => {
  const error = await call().catch((thrown) => thrown)
  expect(error).toBeInstanceOf(api.InputError)
  expect(error.message).toMatch(named)
})

it('reports progress, and is cancelled through its signal', async () => {
  const folder = scratchFolder()
  await writePhantomCase(join(folder, 'cases'), 1)
  const controller = new AbortController()
  const options = { out: join(folder, 'out'), signal: controller.signal, onProgress: () => controller.abort() }
  await expect(api.curate(join(folder, 'cases'), options)).rejects.toMatchObject({ name: 'AbortError' })
})
