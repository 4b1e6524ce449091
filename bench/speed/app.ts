// Timing the real window at 1920×1080, from a new profile each time.
import type { Locator, Page } from '@playwright/test'
import { sum } from 'simple-statistics'
import { answerDialogs, launchApp, type App } from '../../e2e/launch.ts'
import { freshFolder } from './inputs.ts'
import { peakMbOf, type Measured } from './measure.ts'

export const button = (page: Page, name: string | RegExp): Locator => page.getByRole('button', { name, exact: true })

export async function withApp<Result>(work: (app: App) => Promise<Result>): Promise<Result> {
  const app = await launchApp(freshFolder(), [], [1920, 1080])
  try {
    app.page.setDefaultTimeout(600_000)
    await button(app.page, /^Try the demo/).waitFor()
    const result = await work(app)
    // WebGL only logs its failures, and drawing nothing is quick.
    const fault = (await app.page.consoleMessages()).find((message) => message.text().match(/GL_(INVALID|OUT_OF)/))
    if (fault) throw new Error(fault.text())
    return result
  } finally {
    await app.electron.close()
  }
}

/** As `withApp`, after the second or so that anyone takes to reach a button, in which the engine starts. */
export function withIdleApp<Result>(work: (app: App) => Promise<Result>): Promise<Result> {
  return withApp((app) => app.page.waitForTimeout(700).then(() => work(app)))
}

export async function choose(app: App, name: string | RegExp, path: string): Promise<void> {
  await answerDialogs(app, path)
  await button(app.page, name).click()
}

/** Summed over the app's processes, which counts the pages that they share more than once. */
export async function usageOf({ electron }: App): Promise<{ cpuS: number; peakMb: number; nowMb: number }> {
  const metrics = await electron.evaluate(({ app }) => app.getAppMetrics())
  return {
    cpuS: sum(metrics.map(({ cpu }) => cpu.cumulativeCPUUsage ?? NaN)),
    peakMb: sum(metrics.map(({ pid }) => peakMbOf(pid))),
    nowMb: (sum(metrics.map(({ memory }) => memory.workingSetSize)) * 1024) / 1e6,
  }
}

/** Gives the function that waits until an element shows some text, and measures up to that frame. */
export async function startClock(app: App): Promise<(selector: string, text?: RegExp) => Promise<Measured>> {
  const [before, start] = [await usageOf(app), Date.now()]
  return async (selector, text = /^/) => {
    // Checked in the page, since Playwright's own waits come up to half a second late.
    const shown = await app.page.waitForFunction(
      ([query, pattern]) => {
        const fault = document.querySelector('.mantine-Notification-root[role=alert]')
        if (fault) throw new Error(fault.textContent)
        return [...document.querySelectorAll(query)].some(({ textContent }) => pattern.test(textContent)) && Date.now()
      },
      [selector, text] as const,
      { polling: 20 },
    )
    const wallS = (((await shown.jsonValue()) as number) - start) / 1000
    const { cpuS, peakMb } = await usageOf(app)
    return { wallS, cpuS: cpuS - before.cpuS, peakMb }
  }
}
