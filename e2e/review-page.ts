import type { Locator, Page } from '@playwright/test'
import { expect } from './fixtures.ts'

export const view = (page: Page, title: string): Locator => page.getByRole('application', { name: title, exact: true })
export const region = (page: Page, name: string): Locator => page.getByRole('region', { name, exact: true })
export const button = (page: Page, name: string): Locator => page.getByRole('button', { name, exact: true })

/** A case's first sweep in the library. */
export const caseButton = (page: Page, id: string): Locator =>
  page.getByRole('button', { name: new RegExp(`^Open ${id} .*, before resection$`) })

const ANY_VERDICT = /Within tolerance|Exceeds tolerance|Indeterminate/

export async function expectVerdict(page: Page, words: string | RegExp = ANY_VERDICT): Promise<void> {
  await expect(region(page, 'Verdict').getByRole('heading')).toContainText(words)
}

export async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key)
}

/** A place in a view, as fractions of its width and height, in the window's pixels. */
export async function spot(target: Locator, across: number, down: number): Promise<[number, number]> {
  const { x, y, width, height } = (await target.boundingBox())!
  return [x + across * width, y + down * height]
}

export async function drag(page: Page, [x, y]: [number, number], dx: number, dy: number): Promise<void> {
  await page.mouse.move(x, y)
  await page.mouse.down()
  await page.mouse.move(x + dx, y + dy, { steps: 2 })
  await page.mouse.up()
}

/** What one of a view's layers has drawn. Shares are of all its pixels, and the centre is of its brightest, as fractions. */
export function pixelsOf(target: Locator, layer: string) {
  return target.locator(`[data-layer=${layer}]`).evaluate((canvas: HTMLCanvasElement) => {
    const { data, width, height } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height)
    const greys = new Set<number>()
    const [bright, colour] = [[], [0, 0, 0]] as [number[], number[]]
    let [drawn, coloured, brightest, checksum] = [0, 0, 0, 0]
    for (let at = 0; at < data.length; at += 4) if (data[at + 3] > 100) brightest = Math.max(brightest, data[at])
    for (let at = 0; at < data.length; at += 4) {
      if (data[at + 3] <= 100) continue
      const rgb = [data[at], data[at + 1], data[at + 2]]
      drawn++
      greys.add(rgb[0])
      checksum = (31 * checksum + rgb[0]) % 1000003
      if (rgb[0] > 0.9 * brightest) bright.push(at / 4)
      if (Math.max(...rgb) - Math.min(...rgb) < 40) continue
      coloured++
      rgb.forEach((value, channel) => (colour[channel] += value))
    }
    return {
      checksum,
      greyLevels: greys.size,
      drawnShare: drawn / (width * height),
      colouredShare: coloured / (width * height),
      meanColour: colour.map((sum) => sum / coloured),
      brightAcross: bright.reduce((sum, pixel) => sum + (pixel % width) + 0.5, 0) / bright.length / width,
      brightDown: bright.reduce((sum, pixel) => sum + Math.floor(pixel / width) + 0.5, 0) / bright.length / height,
    }
  })
}
