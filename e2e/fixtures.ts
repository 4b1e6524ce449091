import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { AxeBuilder } from '@axe-core/playwright'
import { test as base, expect, type Page } from '@playwright/test'
import { launchApp, type App } from './launch.ts'

export { expect }

/** `launch` starts the app, on one profile however often a test calls it. Any uncaught error in the page fails the test. */
export const test = base.extend<{ scratch: string; launch: (...paths: string[]) => Promise<App> }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  async scratch({}, provide) {
    const folder = mkdtempSync(join(tmpdir(), 'shiftscope-'))
    await provide(folder)
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
  },
  async launch({ scratch }, provide) {
    const apps: App[] = []
    const errors: Error[] = []
    await provide(async (...paths) => {
      const app = await launchApp(join(scratch, 'profile'), paths)
      app.page.on('pageerror', (error) => errors.push(error))
      apps.push(app)
      return app
    })
    for (const { electron, page } of apps) if (!page.isClosed()) await electron.close()
    expect(errors).toEqual([])
  },
})

export async function expectAccessible(page: Page): Promise<void> {
  // A fading element has a lower contrast than it will settle at.
  await page.waitForFunction(() => document.getAnimations().every(({ playState }) => playState !== 'running'))
  // The legacy mode needs no second page, which Electron cannot open.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze()
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')
  expect(serious.map(({ id, nodes }) => [id, nodes.map(({ html, failureSummary }) => [html, failureSummary])])).toEqual(
    [],
  )
}
