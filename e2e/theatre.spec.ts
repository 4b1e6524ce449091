import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { IDENTITY, translation } from '../src/core/geometry/affine.ts'
import { gridCentre } from '../src/core/geometry/grid.ts'
import { simulateCase } from '../src/core/simulation/simulate-case.ts'
import { createJob } from '../src/engine/compute/create-job.ts'
import { writeVolume } from '../src/engine/formats/write-volume.ts'
import type { Received } from '../src/engine/openigtlink/decoder.ts'
import { imageMessage } from '../src/engine/openigtlink/image.ts'
import { Link } from '../src/engine/openigtlink/link.ts'
import { transformMessage } from '../src/engine/openigtlink/small-messages.ts'
import { expect, expectAccessible, test } from './fixtures.ts'
import { answerDialogs } from './launch.ts'

test('follows an operation from the set-up to the library', async ({ launch, scratch }) => {
  const { mri, us } = await simulateCase({ shift: { meanMm: 6 } }, createJob())
  await writeVolume(join(scratch, 'mri.nii'), mri)
  const replies: Received[] = []
  const navigation = new Link({ onReceived: (reply) => replies.push(reply) })
  const port = await navigation.listen('127.0.0.1', 0)
  const stylus = transformMessage('Stylus', translation(gridCentre(us)))
  let isInView = true
  const tracker = setInterval(() => isInView && navigation.broadcast([stylus]), 16)
  try {
    const app = await launch()
    const { page } = app
    const button = (name: string) => page.getByRole('button', { name, exact: true })
    const region = (name: string) => page.getByRole('region', { name, exact: true })
    const choose = async (name: string, file: string) => {
      await answerDialogs(app, join(scratch, file))
      await button(name).click()
    }
    await button('Theatre').click()
    await choose('MRI…', 'mri.nii')
    await choose('Save to…', 'operation')
    await page.getByText('Connect', { exact: true }).click()
    await page.getByLabel('Port').fill(String(port))
    for (const [role, device] of [
      ['Registration', 'ReferenceToRas'],
      ['Tool', 'Stylus'],
    ]) {
      await page.getByRole('checkbox', { name: role }).check()
      await page.getByLabel(`${role}: device`).fill(device)
      await expect(button('Start')).toBeDisabled()
      await page.getByLabel(`${role}: direction`).selectOption({ index: 1 })
    }
    await choose('Save profile…', 'theatre.json')
    await expect(page.getByText('The profile is saved')).toBeVisible()
    expect(JSON.parse(readFileSync(join(scratch, 'theatre.json'), 'utf8')).roles.registration.direction).toBe(
      'us-to-mri',
    )
    await expectAccessible(page)
    await button('Start').click()

    const [verdict, tip] = [region('Verdict'), region('Error at the tip')]
    await expect(region('Check')).toContainText('“Stylus” is tracked')
    navigation.broadcast([imageMessage('Video', { ...us, size: [8, 8, 1] }), imageMessage('Sweep', us)])
    await expect(region('Timeline')).toContainText('Waiting')
    await expect(verdict).toContainText('Waiting for the registration')
    await expect(region('Messages')).toContainText('2D frames')
    await expectAccessible(page)

    navigation.broadcast([transformMessage('ReferenceToRas', IDENTITY)])
    await expect(verdict).toContainText('Exceeds tolerance')
    await expect(tip).toContainText(/\d\.\d mm/)
    await expect(page.locator('[data-mark=tip]')).toHaveCount(3)
    isInView = false
    await expect(tip).toContainText('No tracking')
    const painted = await page
      .locator('[data-layer=us]')
      .first()
      .evaluate((canvas: HTMLCanvasElement) => {
        const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height)
        return data.filter((value, at) => at % 4 === 0 && value > 40).length
      })
    expect(painted).toBeGreaterThan(1000)
    await expectAccessible(page)

    await button('Send the proposed correction').click()
    await expect.poll(() => replies.some(({ kind }) => kind === 'pose')).toBe(true)
    navigation.broadcast([
      transformMessage(
        'ReferenceToRas',
        IDENTITY.map(() => NaN),
      ),
    ])
    await expect(verdict).toContainText('Out of date')
    await expect(page.locator('[data-layer=overlay]')).toHaveCount(0)
    await expectAccessible(page)

    await page.getByRole('switch', { name: 'Assess against the first sweep' }).press('Space')
    await page.keyboard.press('s')
    await expect(page.getByRole('radio', { name: 'During' })).toBeChecked()
    await page.keyboard.press('f')
    await page.waitForFunction(() => document.fullscreenElement)
    const { matrix } = replies.find((reply) => reply.kind === 'pose')!
    navigation.broadcast([imageMessage('Sweep', us), transformMessage('ReferenceToRas', matrix)])
    await expect(region('Timeline').getByRole('listitem').nth(1)).toContainText(/since first.*2 · During/)
    await expect(page.getByText('own correction')).toBeVisible()
    await expect(verdict).not.toContainText('Exceeds')

    await navigation.close()
    await expect(page.getByLabel('Connection')).toContainText('Trying to reach')
    await button('End session').click()
    await button('Open in the library').click()
    await expect(page.getByRole('main')).toContainText('operation-1')
  } finally {
    clearInterval(tracker)
    await navigation.close()
  }
})
