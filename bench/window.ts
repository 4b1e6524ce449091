// The window's timed goals on a full-size case, at 1920×1080. `npm run bench -- window`.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { median } from 'simple-statistics'
import { answerDialogs, launchApp, type App } from '../e2e/launch.ts'
import { inputPaths } from '../src/core/cases/case-files.ts'
import { createJob } from '../src/engine/compute/create-job.ts'
import { writeDemoCase } from '../src/engine/demo/write-demo-case.ts'

const SWITCHES = 30
const STEPS = 30

function report(what: string, measured: number, unit: string, goal = ''): void {
  console.log(`${what.padEnd(58)}${measured.toFixed(0).padStart(6)} ${unit}${goal && `   (goal: ${goal})`}`)
}

async function launchMs({ electron, page }: App): Promise<number> {
  await page.getByRole('button', { name: 'Try the demo' }).waitFor()
  const painted = await page.waitForFunction(() => {
    const [paint] = performance.getEntriesByName('first-contentful-paint')
    return paint && performance.timeOrigin + paint.startTime
  })
  return (await painted.jsonValue()) - (await electron.evaluate(() => process.getCreationTime()!))
}

/** From choosing the files to the frame after the one that first shows them. */
async function openMs(app: App, paths: string[]): Promise<number> {
  await answerDialogs(app, ...paths)
  return app.page.evaluate(async () => {
    const before = document.querySelector('main [title]')?.getAttribute('title')
    const start = performance.now()
    document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'O', ctrlKey: true, shiftKey: true }))
    while (
      document.querySelector('main [title]')?.getAttribute('title') === before ||
      !document.querySelector('[data-layer=us]')
    )
      await new Promise(requestAnimationFrame)
    await new Promise(requestAnimationFrame)
    return performance.now() - start
  })
}

/** The longest that a real key press waits for the page, from now until a second after the overlay appears. */
async function longestBlockMs(page: Page): Promise<number> {
  const waits = await page.evaluateHandle(() => {
    const seen: number[] = []
    addEventListener('keydown', ({ timeStamp }) => seen.push(performance.now() - timeStamp), true)
    return seen
  })
  let done = false
  const drawn = page
    .locator('[data-layer=overlay]')
    .first()
    .waitFor()
    .then(() => page.waitForTimeout(1000))
    .finally(() => (done = true))
  while (!done) await page.keyboard.press('Control', { delay: 5 })
  await drawn
  return waits.evaluate((seen) => Math.max(...seen))
}

/** From a key press to the end of the frame that shows its slice. */
async function stepMs(page: Page): Promise<number> {
  const times = await page.evaluate(async (steps) => {
    const taken: number[] = []
    for (let step = 0; step < steps; step++) {
      await new Promise((wake) => setTimeout(wake, 60))
      const start = performance.now()
      document.body.dispatchEvent(new KeyboardEvent('keydown', { key: step < steps / 2 ? 'f' : 'b' }))
      await new Promise(requestAnimationFrame)
      await new Promise((wake) => setTimeout(wake))
      taken.push(performance.now() - start)
    }
    return taken
  }, STEPS)
  return median(times)
}

async function memoryMb({ electron }: App): Promise<Record<string, number>> {
  const metrics = await electron.evaluate(({ app }) => app.getAppMetrics())
  return Object.fromEntries(
    metrics.map(({ name, type, memory }) => [name ?? type, Math.round(memory.workingSetSize / 1024)]),
  )
}

const scratch = mkdtempSync(join(tmpdir(), 'shiftscope-'))
const cases: string[][] = []
for (const seed of [1, 2]) cases.push(inputPaths(await writeDemoCase(scratch, { seed, fullSize: true }, createJob())))
const app = await launchApp(join(scratch, 'profile'), [], [1920, 1080])
try {
  const { page } = app
  report('Launch to a usable window', await launchMs(app), 'ms', '1500')
  report('Opening to the first image', await openMs(app, cases[0]), 'ms', '3000')
  report('Input blocked while assessing, at most', await longestBlockMs(page), 'ms', '100')
  report('Slice step with the overlay, one of four views', await stepMs(page), 'ms', '50')
  await page.keyboard.press('3')
  report('Slice step with the overlay, one view maximised', await stepMs(page), 'ms', '50')
  await page.keyboard.press('2')
  report('Slice step side by side, for each of three views', (await stepMs(page)) / 3, 'ms', '50')
  await page.keyboard.press('1')

  for (let count = 1; count <= SWITCHES; count++) {
    await openMs(app, cases[count % 2])
    await page.locator('[data-layer=overlay]').first().waitFor()
    if (count % 5 !== 0) continue
    const processes = await memoryMb(app)
    report(
      `Memory of all processes after ${count} case switches`,
      Object.values(processes).reduce((sum, mb) => sum + mb),
      `MB ${JSON.stringify(processes)}`,
    )
  }
} finally {
  await app.electron.close()
  rmSync(scratch, { recursive: true, force: true })
}
