import { once } from 'node:events'
import { copyFileSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import type { Locator, Page } from '@playwright/test'
import { writeResectCase } from '../test/resect-folder.ts'
import { expect, expectAccessible, test } from './fixtures.ts'
import { answerDialogs } from './launch.ts'
import { button, caseButton, expectVerdict, pixelsOf, press, region, spot, view } from './review-page.ts'

const rows = (page: Page): Locator => page.getByRole('table', { name: 'Cases' }).locator('tbody tr')
const tab = (page: Page, name: string): Locator => page.getByRole('tab', { name })
const NOTES = '<b>Sulci</b> line up'

test('a folder is assessed, reviewed, corrected and signed off, and survives a kill and a move', async ({
  launch,
  scratch,
}) => {
  test.slow()
  const data = join(scratch, 'RESECT')
  const [small] = [writeResectCase(data, 1, 1), writeResectCase(data, 2, 8)]
  for (const name of ['FLAIR', 'US-before']) writeFileSync(join(data, `Case3-${name}.nii`), 'not an image')
  const app = await launch()
  const { page } = app
  const shown = region(page, 'Shown in the views')

  await test.step('open the folder, assess all and sort', async () => {
    await answerDialogs(app, data)
    await page.getByRole('button', { name: 'Open a case folder' }).click()
    await expect(rows(page)).toHaveText([/Case1.*Not assessed/, /Case2.*Not assessed/, /Case3/])
    await expect(rows(page).locator('img')).toHaveCount(2)
    await button(page, 'Assess all (3)').click()
    await expect(rows(page)).toHaveText([/Within|Indeterminate/, /Exceeds.*Matching/, /Failed.*Case3-/])
    await button(page, 'Dismiss').click()
    await button(page, 'Estimated error').click()
    await expect(rows(page)).toHaveText([/Case2/, /Case1/, /Case3/])
    await expectAccessible(page)
    await page.getByLabel('Search').fill('exceeds')
    await expect(rows(page)).toHaveText([/Case2/])
    await page.getByLabel('Search').fill('')
    await press(page, 'ArrowDown')
    await expect(caseButton(page, 'Case2')).toBeFocused()
    await press(page, 'Enter')
  })

  await test.step('review, add a landmark and correct', async () => {
    await expectVerdict(page, 'Exceeds tolerance')
    await press(page, 'l')
    await page.mouse.click(...(await spot(view(page, 'Ultrasound, axial'), 0.5, 0.5)))
    await expect(shown).toContainText('The matcher proposed')
    await press(page, 'j')
    await page.mouse.click(...(await spot(view(page, 'MRI, axial'), 0.5, 0.5)))
    await expect(shown).toContainText('Both points are placed')
    await press(page, 'Enter')
    await page.getByLabel('Landmark name').fill('Sulcus')
    await press(page, 'Enter', 'Escape', '1', 'e', 'Enter')
    await expectVerdict(page, /Within|Indeterminate/)

    await press(page, 'Shift+C')
    const [before, after] = ['As acquired', 'Estimated correction'].map((name) => region(page, name))
    await expect(before).toContainText('Exceeds tolerance')
    await expect(after).toContainText('not independent')
    const [large, little] = [await pixelsOf(before, 'overlay'), await pixelsOf(after, 'overlay')]
    expect(large.meanColour[0]).toBeGreaterThan(little.meanColour[0] + 80)
    await expectAccessible(page)
    await press(page, 'Escape')
  })

  await test.step('sign off and export', async () => {
    await tab(page, 'Sign-off').click()
    await page.getByRole('radio', { name: 'Accept' }).check()
    await page.getByLabel('Notes').fill(NOTES)
    await expect(button(page, 'Sign off')).toBeDisabled()
    await page.getByLabel('Your name').fill('=Reviewer')
    await button(page, 'Sign off').click()
    await expect(region(page, 'History')).toContainText(/Accepted by =Reviewer.*About what is shown now/)
    await expectAccessible(page)
    for (const format of ['HTML', 'PDF']) {
      await answerDialogs(app, join(scratch, `report.${format}`))
      await button(page, `Export ${format}…`).click()
      await expect(page.getByText(`Saved report.${format}`)).toBeVisible()
    }
    const report = readFileSync(join(scratch, 'report.HTML'), 'utf8')
    for (const text of [
      '<b>Accepted</b> by =Reviewer',
      '&lt;b&gt;Sulci',
      '>Sulcus<',
      'no independent evidence',
      'Synthetic case',
    ])
      expect(report).toContain(text)
    for (const identifier of ['Case2', basename(scratch)])
      expect(report.replace(/base64,[^"]+/g, '')).not.toContain(identifier)
    expect(readFileSync(join(scratch, 'report.PDF'), 'latin1')).toMatch(/^%PDF.*\/Subtype \/Image/s)
  })

  await test.step('go to the next case, add a later sweep, and kill the app', async () => {
    await press(page, '>')
    await expect(page.getByRole('heading', { name: 'Case1' })).toBeVisible()
    await expect(region(page, 'History')).toContainText('No review yet')
    copyFileSync(small.us, join(dirname(small.us), 'later.nii.gz'))
    await answerDialogs(app, join(dirname(small.us), 'later.nii.gz'))
    await button(page, 'Sweep: Before resection').click()
    await expectAccessible(page)
    await button(page, 'Add a sweep from after resection').click()
    await expect(region(page, 'Verdict')).toContainText('not validated on real data')
    await tab(page, 'Targets').click()
    await page.getByLabel('Tolerance', { exact: true }).fill('6')
    await expect(shown.getByText('Saved', { exact: true })).toBeVisible()
    const pids = await app.electron.evaluate((electron) => electron.app.getAppMetrics().map(({ pid }) => pid))
    const closed = once(app.electron.process(), 'exit')
    for (const pid of pids.toReversed()) process.kill(pid, 'SIGKILL')
    await closed
  })

  await test.step('everything is there on reopening, in a new place', async () => {
    const moved = join(scratch, 'moved')
    renameSync(data, moved)
    const again = await launch(moved)
    const { page } = again
    await expect(rows(page)).toHaveText([
      /Case1.*Within.*at 6 mm/,
      /Case2.*Estimated correction.*16 landmarks.*Accepted.*=Reviewer/,
      /Case3/,
    ])
    await caseButton(page, 'Case2').click()
    await expectVerdict(page, /Within|Indeterminate/)
    await expect(region(page, 'Shown in the views')).toContainText('Estimated correction')
    await tab(page, 'Landmarks').click()
    await expect(page.getByRole('row', { name: /Go to landmark Sulcus/ })).toBeVisible()
    await tab(page, 'Sign-off').click()
    await expect(region(page, 'History')).toContainText(NOTES)
    await expect(region(page, 'History')).toContainText('About what is shown now')
    await press(page, 'Backspace')
    await expect(region(page, 'History')).toContainText('About an earlier state or another registration')

    await press(page, 'Control+z', '<')
    await expect(button(page, 'Sweep: Before resection · 2 sweeps')).toBeVisible()
    await press(page, 'd')
    await expect(button(page, 'Sweep: After resection · 2 sweeps')).toBeVisible()

    const us = (number: number) => join(moved, `Case${number}`, 'US', `Case${number}-US-before.nii.gz`)
    copyFileSync(us(1), us(2))
    await button(page, 'Library').click()
    await expect(rows(page).nth(1)).toContainText(/Source changed.*Accepted \(outdated\)/)
    await press(page, 'q')
    await expect(page.getByRole('img', { name: 'Estimated against measured error' })).toBeVisible()
    await expectAccessible(page)
    await answerDialogs(again, join(scratch, 'cohort.csv'))
    await button(page, 'Export CSV…').click()
    await expect(page.getByText('Saved cohort.csv')).toBeVisible()
    expect(readFileSync(join(scratch, 'cohort.csv'), 'utf8')).toMatch(
      /Case1,before,As acquired,assessed,within.*\nCase2,before,As acquired,not assessed/,
    )
    await press(page, 'q')
    await caseButton(page, 'Case2').click()
    await expect(region(page, 'Verdict')).toContainText('The ultrasound file has changed')
    await button(page, 'Accept the change').click()
    await expect(region(page, 'Verdict')).not.toContainText('has changed')
  })
})

test('a thousand cases are searched and walked by key, and the library is offered again', async ({
  launch,
  scratch,
}) => {
  const data = join(scratch, 'many')
  mkdirSync(data)
  for (let number = 1; number <= 1000; number++)
    for (const name of ['T1', 'US-before']) writeFileSync(join(data, `Case${number}-${name}.nii`), name)
  const first = await launch(data)
  await expect(first.page.getByText('1000 cases')).toBeVisible()
  await first.electron.close()

  const { page } = await launch()
  await button(page, 'Back to the library many').click()
  await expect(rows(page).first()).toContainText('Case1')
  expect(await rows(page).count()).toBeLessThan(30)
  await press(page, 'End', 'ArrowUp')
  await expect(caseButton(page, 'Case999')).toBeFocused()
  await expect(caseButton(page, 'Case1000')).toBeInViewport()
  await press(page, '/')
  await page.keyboard.type('case512')
  await expect(rows(page)).toHaveText([/Case512/])
})
