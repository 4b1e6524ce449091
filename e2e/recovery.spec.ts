import { readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { writeResectCase } from '../test/resect-folder.ts'
import { runCli } from '../test/run-cli.ts'
import { expect, expectAccessible, test } from './fixtures.ts'
import { answerDialogs, type App } from './launch.ts'
import { button, expectVerdict, pixelsOf, press, region, view } from './review-page.ts'

async function kill({ electron }: App, wanted: string): Promise<void> {
  await electron.evaluate(({ app }, wanted) => {
    process.kill(app.getAppMetrics().find(({ name, type }) => (name ?? type) === wanted)!.pid, 'SIGKILL')
  }, wanted)
}

test('the open case survives a bad file, a question, a crashed engine and lost graphics', async ({
  launch,
  scratch,
}) => {
  const { files } = runCli('demo', '--no-assess', '--json', '--out', scratch).json()
  const app = await launch(files.mri, files.us)
  const { page } = app
  const axial = view(page, 'Axial')
  await expectVerdict(page, 'Exceeds tolerance')
  const { checksum } = await pixelsOf(axial, 'us')

  await test.step('a truncated file, dropped on the window', async () => {
    const cut = join(scratch, 'cut-US.nii.gz')
    writeFileSync(cut, readFileSync(files.us).subarray(0, 20_000))
    const session = await page.context().newCDPSession(page)
    const data = { items: [], files: [files.mri, cut], dragOperationsMask: 1 }
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
      await session.send('Input.dispatchDragEvent', { type, x: 400, y: 300, data })
    await expect(page.getByRole('alert')).toContainText('cut-US.nii.gz')
    await expectVerdict(page, 'Exceeds tolerance')
    expect((await pixelsOf(axial, 'us')).checksum).toBe(checksum)
    await button(page, 'Dismiss').click()
  })

  await test.step('landmarks that do not say whether they are RAS or LPS', async () => {
    const { points, points2 } = runCli('inspect', files.landmarks, '--json').json()
    const lps = ([x, y, z]) => [-x, -y, z]
    writeFileSync(
      join(scratch, 'pairs.csv'),
      points.map((mri, n) => [...lps(mri), ...lps(points2[n])].join()).join('\n'),
    )
    await answerDialogs(app, join(scratch, 'pairs.csv'))
    await page.getByRole('tab', { name: 'Landmarks' }).click()
    await button(page, 'Import…').click()
    await expect(page.getByRole('dialog')).toContainText('pairs.csv')
    await expectAccessible(page)
    await page.getByRole('button', { name: /^LPS/ }).click()
    await expect(region(page, 'Shown in the views')).toContainText(/ [45]\.\d mm at the landmarks/)
  })

  await test.step('an engine that dies while assessing', async () => {
    await press(page, 'e', 'Enter')
    await kill(app, 'Shiftscope engine')
    await expectVerdict(page, /Within|Indeterminate/)
    await press(page, 'Backspace')
  })

  await test.step('a graphics process that dies', async () => {
    await kill(app, 'GPU')
    await press(page, 'f')
    await expect.poll(async () => (await pixelsOf(axial, 'us')).checksum).not.toBe(checksum)
    await press(page, 'b')
    await expect.poll(async () => (await pixelsOf(axial, 'us')).checksum).toBe(checksum)
  })
})

test('a mask that is out of reach stays in the work, and withholds the verdict', async ({ launch, scratch }) => {
  const { mri, us } = writeResectCase(join(scratch, 'RESECT'), 1, 8)
  const [mask, away] = ['tumour.nii.gz', 'away'].map((name) => join(scratch, name))
  const savedMask = () => JSON.parse(readFileSync(join(`${mri}.shiftscope`, 'work.json'), 'utf8')).mask?.path
  runCli('convert', us, mask)
  const first = await launch(mri, us)
  await first.page.getByRole('tab', { name: 'Targets' }).click()
  await answerDialogs(first, mask)
  await button(first.page, 'Open a mask drawn on the MRI…').click()
  await expect(region(first.page, 'Verdict')).toContainText('over the tumour')
  await expect.poll(savedMask).toContain('tumour')
  await first.electron.close()

  renameSync(mask, away)
  const { page } = await launch(mri, us)
  await expectVerdict(page, 'No verdict')
  await expect(page.getByText('Saved', { exact: true })).toBeVisible()
  await expectAccessible(page)
  expect(savedMask()).toContain('tumour')
  await button(page, 'Go on without').click()
  await expect(region(page, 'Verdict')).toContainText('over the sweep')
  await press(page, 'Control+z')
  await expectVerdict(page, 'No verdict')

  renameSync(away, mask)
  await button(page, 'Read it again').click()
  await expect(region(page, 'Verdict')).toContainText('over the tumour')
})
