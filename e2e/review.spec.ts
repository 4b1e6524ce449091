import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, expectAccessible, test } from './fixtures.ts'
import { answerDialogs } from './launch.ts'
import { button, drag, expectVerdict, pixelsOf, press, region, spot, view } from './review-page.ts'

test('the demo is assessed, explored, marked, corrected and exported', async ({ launch, scratch }) => {
  const app = await launch()
  const { page } = app
  const [axial, shown, cursor] = [
    view(page, 'Axial'),
    region(page, 'Shown in the views'),
    region(page, 'At the cursor'),
  ]
  const landmarkErrorMm = async () => Number((await shown.textContent())!.match(/([\d.]+) mm at the landmarks/)![1])
  await page.getByRole('button', { name: 'Try the demo' }).click()
  await expectVerdict(page, 'Exceeds tolerance')
  await expect(page.getByRole('heading', { name: /Synthetic/ })).toBeVisible()

  await test.step('seeing and asking', async () => {
    expect((await pixelsOf(axial, 'overlay')).colouredShare).toBeGreaterThan(0.1)
    await expect.poll(async () => (await pixelsOf(view(page, '3D'), 'scene')).colouredShare).toBeGreaterThan(0.03)
    await expect(page.getByRole('figure', { name: 'Legend: Error, 0 to 10 mm' })).toBeVisible()
    await expectAccessible(page)

    const place = region(page, 'Worst regions')
      .getByRole('button', { name: /MRI lies/ })
      .first()
    await place.click()
    await expect(cursor).toContainText(`Error ${await place.locator('b').textContent()}`)
    await press(page, 'r')

    const [slice, other] = [await pixelsOf(axial, 'us'), await pixelsOf(view(page, 'Coronal'), 'us')]
    await axial.hover()
    await page.mouse.wheel(0, -120)
    await expect.poll(async () => (await pixelsOf(axial, 'us')).checksum).not.toBe(slice.checksum)
    expect((await pixelsOf(view(page, 'Coronal'), 'us')).checksum).toBe(other.checksum)

    const smooth = await pixelsOf(axial, 'overlay')
    await press(page, 'Shift+O', 'a')
    await expect(cursor).toContainText(/patch.*MRI lies/)
    const lines = await cursor.locator('p').evaluateAll((all) => all.map((line) => line.scrollWidth - line.clientWidth))
    expect(lines).toEqual([0, 0])
    await page.getByLabel('Fusion', { exact: true }).selectOption('MRI edges')
    for (const layer of ['edges', 'arrows']) expect((await pixelsOf(axial, layer)).drawnShare).toBeGreaterThan(0.002)
    await expect.poll(async () => (await pixelsOf(axial, 'overlay')).checksum).not.toBe(smooth.checksum)
    await press(page, 'Shift+O', 'a', 'u', 'm')

    const bar = axial.getByText(/^\d+ mm$/)
    const barMm = parseFloat((await bar.textContent())!)
    await drag(page, await spot(axial, 0.4, 0.5), (await bar.boundingBox())!.width, 0)
    expect(parseFloat((await axial.locator('[data-mark=ruler]').textContent())!)).toBeCloseTo(barMm, 0)
    await press(page, 'Escape')
  })

  await test.step('a target outside the sweep leaves no verdict', async () => {
    await press(page, 't')
    await page.mouse.click(...(await spot(axial, 0.04, 0.3)))
    await expectVerdict(page, 'Indeterminate')
    await expect(region(page, 'Targets')).toContainText('No evidence')
    await expectAccessible(page)
    await press(page, 'Control+z', 'r')
    await expectVerdict(page, 'Exceeds tolerance')
  })

  await test.step('landmarks', async () => {
    const [us, mri] = [view(page, 'Ultrasound, axial'), view(page, 'MRI, axial')]
    const row = page.getByRole('row', { name: /Go to landmark Sulcus/ })
    const errorsMm = async () => (await row.getByRole('cell').allTextContents()).slice(1).map(Number)
    await press(page, 'l')
    await page.mouse.click(...(await spot(us, 0.5, 0.5)))
    await expect(shown).toContainText('The matcher proposed the MRI point')
    await press(page, 'Enter')
    await page.getByLabel('Landmark name').fill('Sulcus')
    await press(page, 'Enter')
    await expect(row).toBeVisible()
    await expect(row).toContainText('proposed')
    expect((await errorsMm())[0]).toBeNaN()

    await button(page, 'Go to its MRI point').click()
    await drag(page, await spot(mri, 0.5, 0.5), 70, 40)
    await expect(row).toContainText('outlier')
    await press(page, 'Shift+L', 'Delete')
    await expect(button(page, 'Delete the pair')).toBeDisabled()
    await expectAccessible(page)
    await press(page, 'Control+z', 'Control+z')
    await expect(row).toContainText('proposed')
    await press(page, 'Control+y')
    await expect(row).toContainText('outlier')
    await press(page, 'Delete', 'Escape', '1', 'r')
    await expect(row).toHaveCount(0)
  })

  await test.step('correcting', async () => {
    const [errorMm, { checksum }] = [await landmarkErrorMm(), await pixelsOf(axial, 'mri')]
    await page.getByRole('tab', { name: 'Correct' }).click()
    await button(page, 'Preview the fit').click()
    await expectVerdict(page, 'Preview')
    await expect(axial.locator('[data-layer=overlay]')).toHaveCount(0)
    await press(page, 'Escape')

    await button(page, 'Preview the estimated correction').click()
    expect(await landmarkErrorMm()).toBeLessThan(errorMm / 2)
    expect((await pixelsOf(axial, 'mri')).checksum).not.toBe(checksum)
    await press(page, 'c')
    expect((await pixelsOf(axial, 'mri')).checksum).toBe(checksum)
    await button(page, 'Apply').click()
    expect(await region(page, 'Verdict').textContent()).not.toContain('Exceeds')
    await expectVerdict(page, /Within|Indeterminate/)
    await expect(region(page, 'Verdict')).toContainText('no independent evidence')
    await expectAccessible(page)

    for (const [name, file] of [
      ['Export MRI…', 'moved.nii'],
      ['Export transform…', 'correction.tfm'],
    ]) {
      await answerDialogs(app, join(scratch, file))
      await button(page, name).click()
      await expect(page.getByText(`Saved ${file}`)).toBeVisible()
    }
    expect(readFileSync(join(scratch, 'moved.nii')).length).toBeGreaterThan(1e6)
    const correctedMm = await landmarkErrorMm()
    await press(page, 'Backspace')
    await expectVerdict(page, 'Exceeds tolerance')

    await button(page, 'Open a file…').click()
    await expect(shown).toContainText(`correction · ${correctedMm.toFixed(1)} mm`)
    await button(page, 'Use the other direction').click()
    await expect.poll(landmarkErrorMm).toBeGreaterThan(errorMm)
  })
})
