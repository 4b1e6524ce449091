import { mkdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { Locator } from '@playwright/test'
import { sampleCorrelation } from 'simple-statistics'
import { add } from '../src/core/geometry/vec3.ts'
import { phantomCase, writePhantomCase } from '../test/phantom-cases.ts'
import { expect, expectAccessible, test } from './fixtures.ts'
import { answerDialogs } from './launch.ts'

/** A layer's greys in the middle of the first view of a row. */
function middleOf(row: Locator, layer: string): Promise<number[]> {
  return row
    .locator(`canvas[data-layer=${layer}]`)
    .first()
    .evaluate((canvas: HTMLCanvasElement) => {
      const { data } = canvas.getContext('2d')!.getImageData(canvas.width / 2 - 25, canvas.height / 2 - 25, 50, 50)
      return [...data].filter((_, at) => at % 4 === 0)
    })
}

/** The phantom's two images are equal where they are aligned. */
async function agreement(row: Locator, usRow = row): Promise<number> {
  return sampleCorrelation(await middleOf(row, 'mri'), await middleOf(usRow, 'us'))
}

test('curate a data set, look through it, and exclude a landmark and a case', async ({ launch, scratch }) => {
  const [cases, out] = [join(scratch, 'cases'), join(scratch, 'training set')]
  mkdirSync(out)
  const misplaced = phantomCase(2)
  misplaced.landmarks[2].mri = add(misplaced.landmarks[2].mri, [0, 0, -4])
  await writePhantomCase(cases, 1, phantomCase(1))
  await writePhantomCase(cases, 2, misplaced)
  await writePhantomCase(cases, 3)
  await writePhantomCase(cases, 4, { ...phantomCase(4), landmarks: [] })
  const stored = () => JSON.parse(readFileSync(join(out, 'dataset.json'), 'utf8'))

  const app = await launch()
  const { page } = app
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true })
  const region = (name: string | RegExp) => page.getByRole('region', { name })

  await test.step('a run can be cancelled, and started again', async () => {
    await button('Datasets').click()
    await expect(button('Curate')).toBeDisabled()
    await answerDialogs(app, cases)
    await button('Choose a folder').click()
    await expect(page.getByRole('textbox', { name: 'Cases' })).toHaveValue(cases)
    await answerDialogs(app, out)
    await button('Choose the output').click()
    await page.getByLabel('Pure shifts').check()
    await page.getByLabel('Of each kind').fill('60')
    await expectAccessible(page)
    await button('Curate').click()
    await expect(page.getByText(/^Curating Case1/)).toBeVisible()
    await button('Cancel').click()
    await page.getByLabel('Of each kind').fill('2')
    await button('Curate').click()
    await expect(page.getByRole('alert')).toContainText('deformations is 60, not 2')
    await button('Dismiss').click()
    await page.getByLabel('Replace a data set').check()
    await button('Curate').click()
    await expect(region('Contents')).toContainText('120 patch pairs from 3 cases')
    await expect(region('Skipped')).toContainText(/Case4.*no MRI-ultrasound landmarks/)
    await expect(page.getByRole('img', { name: 'Pure shifts' })).toBeVisible()
    await expectAccessible(page)
  })

  await test.step('the views show what is stored', async () => {
    await page.keyboard.press('2')
    await expect.poll(() => agreement(region('Registered by the silver truth'))).toBeGreaterThan(0.99)
    expect(await agreement(region('As acquired'))).toBeLessThan(0.95)
    await expectAccessible(page)

    await page.keyboard.press('3')
    const [{ deformations, samples }] = stored().cases
    const shiftMm = Math.max(deformations[2].parameters.shiftMm, deformations[3].parameters.shiftMm)
    await button(`Shift ${shiftMm.toFixed(1)} mm`).click()
    await expect.poll(async () => Math.max(...(await middleOf(region('Its error'), 'overlay')))).toBeGreaterThan(0)
    expect(await agreement(region('The deformed ultrasound'))).toBeLessThan(0.98)
    await expectAccessible(page)

    await page.keyboard.press('4')
    const label = page.getByRole('status', { name: 'Label' })
    await expect(label).toHaveText(`${shiftMm.toFixed(2)} mm`)
    await page.getByRole('textbox', { name: 'Row' }).fill('6')
    await button('Next patch').click()
    await expect(label).toHaveText(`${samples[7].errorMm.toFixed(2)} mm`)
    await expect.poll(async () => new Set(await middleOf(region('Ultrasound patch'), 'us')).size).toBeGreaterThan(5)
    await expectAccessible(page)
  })

  await test.step('exclusions, by keyboard', async () => {
    const exclude = async (name: string, reason: string) => {
      await button(name).press('Enter')
      await expect(page.getByRole('textbox', { name: 'Reason' })).toBeFocused()
      await page.keyboard.type(reason)
      await expectAccessible(page)
      await page.keyboard.press('Enter')
      await expect(region('Excluded')).toContainText(reason)
    }
    await page.keyboard.press('2')
    await page.keyboard.press('PageDown')
    await expect(button('Show landmark 3 suspect')).toBeVisible()
    await exclude('Exclude landmark 3', '<b>on a vessel</b>')
    await expect(region('Case2')).toContainText('Mean leave-one-out error0.0 mm')
    await exclude('Exclude this case', 'motion')
    expect(stored().cases.map(({ id }: { id: string }) => id)).toEqual(['Case1', 'Case3'])
    await button('Include Case2').press('Enter')
    await expect(button(/^Case2/)).toContainText('36 patches')
    expect(stored().exclusions).toEqual([{ case: 'Case2', landmark: 3, reason: '<b>on a vessel</b>' }])
  })

  await test.step('an unfinished data set is found again, and resumes', async () => {
    await app.electron.close()
    for (const lost of ['dataset.json', 'cases/Case3']) rmSync(join(out, lost), { recursive: true })
    const reopened = (await launch()).page
    await reopened.getByRole('button', { name: 'Datasets' }).click()
    await reopened.getByRole('button', { name: 'Resume' }).click()
    await expect(reopened.getByRole('region', { name: 'Contents' })).toContainText('116 patch pairs from 3 cases')
  })
})
