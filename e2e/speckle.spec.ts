import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Locator } from '@playwright/test'
import { expect, expectAccessible, test } from './fixtures.ts'
import { answerDialogs } from './launch.ts'

/** The mean green of a block of a picture, which rises along the colour scale. */
function greenAt(picture: Locator, depth: number): Promise<number> {
  return picture.locator('canvas').evaluate((canvas: HTMLCanvasElement, share) => {
    const { data } = canvas.getContext('2d')!.getImageData(0.1 * canvas.width, share * canvas.height - 20, 300, 40)
    return data.reduce((sum, value, at) => sum + (at % 4 === 1 ? value : 0), 0) / (data.length / 4)
  }, depth)
}

test('map the phantom, compare two of its layers, export, and refuse B-mode', async ({ launch, scratch }) => {
  const app = await launch()
  const { page } = app
  await page.getByRole('button', { name: 'Speckle' }).click()
  await page.getByRole('button', { name: 'Try the demo phantom' }).click()
  const map = page.getByRole('figure', { name: 'Map of log₁₀ α', exact: true })
  await map.waitFor()
  const [top, middle, bottom] = await Promise.all([1, 3, 5].map((sixths) => greenAt(map, sixths / 6)))
  expect(middle).toBeGreaterThan(top + 30)
  expect(top).toBeGreaterThan(bottom + 30)

  const { x, y, width, height } = (await map.boundingBox())!
  await page.mouse.move(x + 0.2 * width, y + 0.05 * height)
  await page.mouse.down()
  await page.mouse.move(x + 0.5 * width, y + 0.28 * height, { steps: 3 })
  await page.mouse.up()
  const first = page.getByRole('region', { name: 'Region A' })
  await expect(first).toContainText('Over 3 frames', { timeout: 60_000 })
  expect(Number(await first.getByRole('row').nth(1).getByRole('cell').first().innerText())).toBeCloseTo(0.35, 0.6)
  await expect(first.getByRole('img', { name: 'Histogram and fitted density' })).toBeVisible()

  for (const key of ['b', 'ArrowLeft', 'Shift+ArrowRight', 'e']) await page.keyboard.press(key)
  await expect(page.getByRole('region', { name: 'Region B' })).toContainText('lines 110:200')
  await expect(page.getByRole('region', { name: 'B against A' })).toContainText('α: higher by', { timeout: 60_000 })
  await page.keyboard.press('m')
  await expect(page.getByRole('figure', { name: 'Legend: log₁₀ α, aleatoric uncertainty' })).toBeVisible()
  await expectAccessible(page)

  const out = join(scratch, 'export')
  mkdirSync(out)
  await answerDialogs(app, out)
  await page.getByRole('button', { name: 'Export' }).click()
  await page.getByText('The maps and report.html are in').waitFor()
  expect(readFileSync(join(out, 'regions.csv'), 'utf8').trim().split('\n')).toHaveLength(3)
  expect(existsSync(join(out, 'k-epistemic.nii'))).toBe(true)

  const grey = join(scratch, 'grey.csv')
  writeFileSync(grey, Array.from({ length: 600 }, (_, n) => (n * 37) % 256).join('\n'))
  await answerDialogs(app, grey)
  await page.getByRole('button', { name: 'Open a recording' }).click()
  const dialog = page.getByRole('dialog')
  await expect(dialog.getByRole('button', { name: 'Open' })).toBeDisabled()
  await dialog.getByRole('radio', { name: 'Linear envelope' }).check()
  await dialog.getByRole('button', { name: 'Open' }).click()
  await expect(dialog.getByRole('alert')).toContainText('log-compressed', { timeout: 60_000 })
  await expectAccessible(page)
})
