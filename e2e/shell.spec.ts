import { spawnSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { expect, expectAccessible, test } from './fixtures.ts'

test('the window is sandboxed, offline, and lists its keys', async ({ launch }) => {
  const { page } = await launch()
  await expect(page.getByText('research software and not a medical device')).toBeVisible()
  await expectAccessible(page)

  expect(await page.evaluate(() => ['require', 'process'].filter((name) => name in window))).toEqual([])
  expect(
    await page.evaluate(() =>
      fetch(location.href).then(
        () => 'fetched',
        () => 'refused',
      ),
    ),
  ).toBe('refused')

  await page.keyboard.press('?')
  await expect(page.getByRole('dialog', { name: 'Keys and mouse' })).toContainText('Go to Review')
  await expectAccessible(page)
})

test('starting the app again hands its file to the open window', async ({ launch, scratch }) => {
  const { page } = await launch()
  const files = ['second-FLAIR.nii', 'second-US.nii'].map((name) => join(scratch, name))
  for (const file of files) writeFileSync(file, 'not an image')
  const flags = [`--user-data-dir=${join(scratch, 'profile')}`, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])]
  const second = spawnSync(process.env.SHIFTSCOPE_ELECTRON!, [...flags, resolve(import.meta.dirname, '..'), ...files], {
    stdio: 'ignore',
    timeout: 60_000,
  })
  expect(second.status).toBe(0)
  await expect(page.getByText(/second-(FLAIR|US)\.nii/).first()).toBeVisible()
})
