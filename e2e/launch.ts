import { resolve } from 'node:path'
import { _electron, type ElectronApplication, type Page } from '@playwright/test'

export interface App {
  readonly electron: ElectronApplication
  readonly page: Page
}

const OFFLINE = ['--disable-background-networking', '--disable-component-update', '--disable-sync']

/** Starts the built app with its settings in `profile`. Run under scripts/with-electron.mjs. */
export function launchApp(profile: string, paths: string[] = [], size?: number[]): Promise<App> {
  return launchProgram(process.env.SHIFTSCOPE_ELECTRON, profile, [resolve(import.meta.dirname, '..'), ...paths], size)
}

export async function launchProgram(
  executablePath: string | undefined,
  profile: string,
  args: string[] = [],
  size = [1366, 768],
): Promise<App> {
  const electron = await _electron.launch({ executablePath, args: [...OFFLINE, `--user-data-dir=${profile}`, ...args] })
  const app = { electron, page: await electron.firstWindow() }
  app.page.setDefaultTimeout(90_000)
  await resizeWindow(app, size)
  await app.page.getByRole('navigation', { name: 'Workspaces' }).waitFor()
  return app
}

async function resizeWindow({ electron }: App, size: number[]): Promise<void> {
  await electron.evaluate(
    ({ BrowserWindow }, [width, height]) => BrowserWindow.getAllWindows()[0].setContentSize(width, height),
    size,
  )
}

/** Playwright cannot reach native dialogs, so this answers the open and save dialogs from now on. */
export async function answerDialogs({ electron }: App, ...paths: string[]): Promise<void> {
  await electron.evaluate(({ dialog }, filePaths) => {
    dialog.showOpenDialog = async () => ({ canceled: false, filePaths })
    dialog.showSaveDialog = async () => ({ canceled: false, filePath: filePaths[0] })
  }, paths)
}
