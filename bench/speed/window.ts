// Every workspace of the window.
import { once } from 'node:events'
import { createServer, type AddressInfo } from 'node:net'
import type { Page } from '@playwright/test'
import { median } from 'simple-statistics'
import { answerDialogs, type App } from '../../e2e/launch.ts'
import { write } from '../../test/live-process.ts'
import { button, choose, startClock, withIdleApp } from './app.ts'
import { caseFolder, COHORT_CASES, cohortFolder, freshFolder, pairOf, rfFrameOf } from './inputs.ts'
import { LIBRARY_CASES, standInLibrary } from './library.ts'
import { sweepMessage } from './live.ts'
import { wallOnly, type Measured } from './measure.ts'
import { cached, slowAtTen, type Feature, type Size } from './rows.ts'

const STEPS = 20
/** The page reports no task that is shorter than this. */
const LONG_TASK_MS = 50
const VERDICT = ['[aria-label=Verdict]', /Within tolerance|Exceeds tolerance|Indeterminate/] as const

export async function openFolder(app: App, folder: string): ReturnType<typeof startClock> {
  await answerDialogs(app, folder)
  const until = await startClock(app)
  await app.page.keyboard.press('Control+Shift+O')
  return until
}

/** Gives the function that says how long input could have waited since it was last asked. */
async function watchTasks(page: Page): Promise<() => Promise<Measured>> {
  const durations = await page.evaluateHandle(() => {
    const seen: number[] = []
    new PerformanceObserver((list) => seen.push(...list.getEntries().map(({ duration }) => duration))).observe({
      type: 'longtask',
    })
    return seen
  })
  return async () => wallOnly(Math.max(LONG_TASK_MS, ...(await durations.evaluate((seen) => seen.splice(0)))))
}

/** From a key press to the end of the frame that shows its slice. */
async function sliceStep(page: Page): Promise<Measured> {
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
  return wallOnly(median(times))
}

const review = cached(async (size: Size) => {
  const folder = await caseFolder(size)
  return withIdleApp(async (app) => {
    const { page } = app
    const longestTask = await watchTasks(page)
    const until = await openFolder(app, folder)
    const [image, opening] = [await until('[data-layer=us]'), await longestTask()]
    const verdict = await until(...VERDICT)
    await page.waitForTimeout(1000)
    const [assessing, step] = [await longestTask(), await sliceStep(page)]
    await page.keyboard.press('3')
    return { image, opening, verdict, assessing, step, maximised: await sliceStep(page) }
  })
})

async function library(size: Size): Promise<Measured> {
  const folder = await cohortFolder(size)
  return withIdleApp(async (app) => {
    await openFolder(app, folder)
    await button(app.page, /^Assess all/).click()
    return (await startClock(app))('[role=status]', new RegExp(`Went through ${COHORT_CASES[size]} cases\\.`))
  })
}

function listing(size: Size): Promise<Measured> {
  const folder = standInLibrary(LIBRARY_CASES[size])
  return withIdleApp(async (app) => (await openFolder(app, folder))('main', new RegExp(`${LIBRARY_CASES[size]} cases`)))
}

async function curation(size: Size): Promise<Measured> {
  const folder = await caseFolder(size)
  return withIdleApp(async (app) => {
    await button(app.page, 'Datasets').click()
    await choose(app, 'Choose a folder', folder)
    await choose(app, 'Choose the output', freshFolder())
    await button(app.page, 'Curate').click()
    return (await startClock(app))('main', /patch pairs from/)
  })
}

async function speckle(size: Size): Promise<Measured> {
  const path = await rfFrameOf(size)
  return withIdleApp(async (app) => {
    await button(app.page, 'Speckle').click()
    await choose(app, /^Open a recording/, path)
    await app.page.getByRole('radio', { name: /^RF/ }).check()
    await button(app.page, 'Open').click()
    return (await startClock(app))('figure[aria-label^="Map of"] canvas')
  })
}

async function theatre(size: Size): Promise<Measured> {
  const [{ mri }, { bytes }] = [await pairOf(size), await sweepMessage(size)]
  const scanner = createServer().listen(0, '127.0.0.1').unref()
  await once(scanner, 'listening')
  return withIdleApp(async (app) => {
    const { page } = app
    await button(page, 'Theatre').click()
    await choose(app, 'MRI…', mri)
    await choose(app, 'Save to…', freshFolder())
    await page.getByText('Connect', { exact: true }).click()
    await page.getByLabel('Port').fill(`${(scanner.address() as AddressInfo).port}`)
    const [[socket]] = await Promise.all([once(scanner, 'connection'), button(page, 'Start').click()])
    await write(socket.on('error', () => {}).resume(), bytes)
    return (await startClock(app))(...VERDICT)
  }).finally(() => scanner.close())
}

function demo(): Promise<Measured> {
  return withIdleApp(async (app) => {
    await button(app.page, /^Try the demo/).click()
    return (await startClock(app))(...VERDICT)
  })
}

const inWindow = (work: string, measure: Feature['measure'], goal?: string): Feature => ({
  topic: 'window',
  through: 'Window',
  work,
  measure,
  goal,
})
const inReview = (work: string, name: keyof Awaited<ReturnType<typeof review>>, goal?: string): Feature =>
  inWindow(work, async (size) => (await review(size))[name], goal)

export const WINDOW_ROWS: Feature[] = [
  inReview('Opening to the first image', 'image', '3 s'),
  inReview('Opening to the verdict', 'verdict'),
  inReview('Longest hold-up of input, opening', 'opening', '100 ms'),
  inReview('Longest hold-up of input, assessing', 'assessing', '100 ms'),
  inReview('A slice step, one of four views', 'step', '50 ms'),
  inReview('A slice step, maximised', 'maximised', '50 ms'),
  inWindow('Library: list', listing, '1 s'),
  slowAtTen(inWindow('Library: assess all', library)),
  inWindow('Curate a case', curation),
  inWindow('Theatre: last byte to verdict', theatre),
  inWindow('Speckle: open and map', speckle),
  { ...inWindow('Demo: simulate and assess', demo), sizes: ['small'] },
]
