import { join } from 'node:path'
import { fromColumns, type Affine } from '../src/core/geometry/affine.ts'
import { rasOfIndex } from '../src/core/geometry/grid.ts'
import { distance, length, type Vec3 } from '../src/core/geometry/vec3.ts'
import { writeVolume } from '../src/engine/formats/write-volume.ts'
import { expect, expectAccessible, test } from './fixtures.ts'
import { answerDialogs } from './launch.ts'
import { button, pixelsOf, press, region, spot, view } from './review-page.ts'

const LEFT_FRONT: Vec3 = [-14, 9, 0]
const STORAGE = {
  mri: fromColumns([-1, 0, 0], [0, 1, 0], [0, 0, 1], [32, -32, -32]),
  us: fromColumns([0, 0, -1], [1, 0, 0], [0, -1, 0], [-32, 32, 32]),
}

/** Each kind of voxel takes its own way to the GPU, and each background must be left clear. */
const VOXELS = {
  nii: { mri: [Int16Array, 0], us: [Float32Array, NaN] },
  mnc: { mri: [Uint16Array, 0], us: [Uint8Array, 12] },
} as const

/** A mottled ball with one bright spot. */
function ball(voxelToRas: Affine, radiusMm: number, [Type, background]) {
  const grid = { size: [65, 65, 65] as const, voxelToRas }
  const voxels = Type.from({ length: 65 ** 3 }, (_, index) => {
    const ras = rasOfIndex(grid, index)
    if (length(ras) > radiusMm) return background
    return distance(ras, LEFT_FRONT) < 5 ? 200 : 60 + 20 * Math.sin(index)
  })
  return { ...grid, voxels }
}

test('left is left, in NIfTI and MINC alike', async ({ launch, scratch }) => {
  const app = await launch()
  const { page } = app
  const axial = view(page, 'Axial')
  for (const format of ['nii', 'mnc']) {
    await press(page, 'Control+o')
    for (const [image, label, radiusMm] of [
      ['mri', 'MRI', 60],
      ['us', 'Ultrasound', 26],
    ] as const) {
      const path = join(scratch, `${image}.${format}`)
      await writeVolume(path, ball(STORAGE[image], radiusMm, VOXELS[format][image]))
      await answerDialogs(app, path)
      await button(page, `${label}: Choose a file…`).click()
      await expect(button(page, `${label}: ${image}.${format}`)).toBeVisible()
    }
    if (format === 'nii') await expectAccessible(page)
    await page.getByRole('dialog').getByRole('button', { name: 'Open', exact: true }).click()
    await expect(page.getByRole('dialog')).toHaveCount(0)
    await expect(page.getByText(`mri.${format} · us.${format}`)).toBeVisible()

    const [mri, us] = [await pixelsOf(axial, 'mri'), await pixelsOf(axial, 'us')]
    expect(us.drawnShare / mri.drawnShare).toBeLessThan(0.9)

    // Radiological first, then neurological.
    for (const [edge, side] of [
      ['right', 1],
      ['left', -1],
    ] as const) {
      await expect(axial.locator(`[data-edge=${edge}]`)).toHaveText('L')
      await expect(axial.locator('[data-edge=top]')).toHaveText('A')
      for (const image of ['mri', 'us']) {
        const { brightAcross, brightDown } = await pixelsOf(axial, image)
        expect(side * (brightAcross - 0.5)).toBeGreaterThan(0.1)
        expect(brightDown).toBeLessThan(0.4)
        await page.mouse.move(...(await spot(axial, brightAcross, brightDown)))
        await expect(region(page, 'At the cursor')).toContainText(
          /RAS -1[34]\.\d, [89]\.\d, .* MRI 200 · ultrasound 200/,
        )
      }
      await press(page, 'Shift+R')
    }
  }
})
