import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { expect, test } from './fixtures.ts'
import { launchProgram } from './launch.ts'
import { expectVerdict, pixelsOf, region, view } from './review-page.ts'

test.skip(process.platform !== 'linux', 'Packaging has been tried on Linux only.')

test('the packaged app assesses the demo with both estimators, away from the checkout', async ({ scratch }) => {
  test.slow()
  const dist = resolve(import.meta.dirname, '..', 'scripts', 'dist.mjs')
  execFileSync(process.execPath, [dist, '--folder-only', '--skip-build', '--out', join(scratch, 'with space')])
  const folder = join(scratch, 'with space', `Shiftscope-linux-${process.arch}`)

  const notices = readFileSync(join(folder, 'THIRD-PARTY-LICENCES.md'), 'utf8')
  for (const name of ['@kitware/vtk.js', '@fontsource-variable/inter', 'zod', 'h5wasm', 'onnxruntime-node'])
    expect(notices).toContain(`## ${name} - `)
  expect(notices).toContain('RESECT')
  for (const unwanted of ['src', join('node_modules', 'vite')])
    expect(existsSync(join(folder, 'resources', 'app', unwanted))).toBe(false)

  const { electron, page } = await launchProgram(join(folder, 'shiftscope-desktop'), join(scratch, 'profile'))
  try {
    expect(await electron.evaluate(({ app }) => app.isPackaged)).toBe(true)
    await page.getByRole('button', { name: 'Try the demo' }).click()
    await expectVerdict(page, 'Exceeds tolerance')
    const overlay = () => pixelsOf(view(page, 'Axial'), 'overlay')
    await expect.poll(async () => (await overlay()).colouredShare).toBeGreaterThan(0.1)

    await region(page, 'Estimator').getByText('FocalErrorNet').click()
    await expect(region(page, 'Estimator')).toContainText(/Ran on .*ONNX Runtime/)
  } finally {
    await electron.close()
  }
})
