import { dataPath, hasData } from '../test/shared-data.ts'
import { expect, test } from './fixtures.ts'
import { answerDialogs } from './launch.ts'
import { expectVerdict, pixelsOf, press, region, view } from './review-page.ts'

test.skip(!hasData('resect', 'Case24'), 'needs the RESECT excerpts')

test('Case24 shows its images and a small error, and Case2 a large one on the same scale', async ({ launch }) => {
  const app = await launch(dataPath('resect', 'Case24'))
  const { page } = app
  await expectVerdict(page, /Within|Indeterminate/)
  await expect(region(page, 'Shown in the views')).toContainText('1.1 mm at the landmarks')
  for (const plane of ['Axial', 'Coronal', 'Sagittal']) {
    for (const image of ['mri', 'us']) {
      const { drawnShare, greyLevels, colouredShare } = await pixelsOf(view(page, plane), image)
      expect(drawnShare).toBeGreaterThan(0.08)
      expect(drawnShare).toBeLessThan(0.9)
      expect(greyLevels).toBeGreaterThan(100)
      expect(colouredShare).toBe(0)
    }
  }
  const small = await pixelsOf(view(page, 'Axial'), 'overlay')
  expect(small.colouredShare).toBeGreaterThan(0.05)
  // The scale runs from blue through red to yellow.
  expect(small.meanColour[2]).toBeGreaterThan(small.meanColour[0])

  await page.getByRole('tab', { name: 'Targets' }).click()
  await page.getByLabel('Tolerance', { exact: true }).fill('5')
  await expectVerdict(page, 'Within tolerance')

  await answerDialogs(app, dataPath('resect', 'Case2'))
  await view(page, 'Axial').click()
  await press(page, 'Control+Shift+O')
  await expectVerdict(page, 'Exceeds tolerance')
  const large = await pixelsOf(view(page, 'Axial'), 'overlay')
  expect(large.meanColour[0]).toBeGreaterThan(large.meanColour[2])
})
