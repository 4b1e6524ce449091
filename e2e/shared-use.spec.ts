import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { writeResectCase } from '../test/resect-folder.ts'
import { expect, test } from './fixtures.ts'
import { answerDialogs, launchApp } from './launch.ts'
import { button, caseButton, expectVerdict, region } from './review-page.ts'

test('a site’s calibration holds for the review, the library and Theatre, and after a restart', async ({
  launch,
  scratch,
}) => {
  const data = join(scratch, 'RESECT')
  for (const number of [1, 2]) writeResectCase(data, number, 8)
  const calibration = join(scratch, 'site.json')
  writeFileSync(calibration, JSON.stringify({ formatVersion: 1, modelErrorMm: 9 }))
  const first = await launch(data)
  await button(first.page, 'Assess all (2)').click()
  await button(first.page, 'Nothing to assess').waitFor()
  await caseButton(first.page, 'Case1').click()
  await expectVerdict(first.page, 'Exceeds tolerance')
  await answerDialogs(first, calibration)
  await button(first.page, 'Choose a calibration').click()
  await expectVerdict(first.page, 'Indeterminate')
  await first.electron.close()
  rmSync(calibration)

  const { page } = await launch(data)
  await page.getByRole('button', { name: /^Assess all/ }).click()
  await expect(page.locator('tbody tr')).toHaveText([1, 2].map(() => /Indeterminate.*Matching, site calibration/))
  await button(page, 'Theatre').click()
  await expect(region(page, 'Intervals')).toContainText('The site’s calibration, 9 mm')
  await button(page, 'Play a simulated operation').click()
  await expectVerdict(page, 'Indeterminate')
  await expect(region(page, 'Verdict')).toContainText(/to \d\d\.\d mm/)
})

test('two accounts keep each other’s edits, and are asked when they change the same thing', async ({
  launch,
  scratch,
}) => {
  const { mri, us } = writeResectCase(join(scratch, 'RESECT'), 1, 1)
  const saved = () => JSON.parse(readFileSync(join(`${mri}.shiftscope`, 'work.json'), 'utf8'))
  const other = await launchApp(join(scratch, 'other profile'), [mri, us])
  try {
    const { page } = await launch(mri, us)
    for (const window of [page, other.page]) {
      await expect(window.getByText('Saved', { exact: true })).toBeVisible()
      await window.getByRole('tab', { name: 'Targets' }).click()
    }
    const tolerance = page.getByLabel('Tolerance', { exact: true })
    await other.page.getByLabel('Tolerance', { exact: true }).fill('2')
    await expect.poll(() => saved().toleranceMm).toBe(2)
    await button(page, 'Add at the cursor').click()
    await button(page, 'Show both').click()
    await expect(tolerance).toHaveValue(/^2/)
    expect(saved()).toMatchObject({ toleranceMm: 2, targets: [{}] })

    await other.page.getByLabel('Tolerance', { exact: true }).fill('4')
    await expect.poll(() => saved().toleranceMm).toBe(4)
    await tolerance.fill('6')
    await expect(page.getByRole('alert')).toContainText('Someone else has changed the tolerance')
    expect(saved().toleranceMm).toBe(4)
    await button(page, 'Replace theirs').click()
    await expect.poll(() => saved().toleranceMm).toBe(6)
  } finally {
    await other.electron.close()
  }
})
