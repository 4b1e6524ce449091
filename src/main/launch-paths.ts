import { resolve } from 'node:path'
import { app, type BrowserWindow } from 'electron'
import { z } from 'zod'
import { Channel } from '../ipc/bridge.ts'

// Unless the app is packaged, the first argument is the app itself.
let paths = process.argv
  .slice(1)
  .filter((argument) => !argument.startsWith('-'))
  .slice(app.isPackaged ? 0 : 1)
  .map((path) => resolve(path))

/** The files and folders that the app was last started with. */
export const launchPaths = (): string[] => paths

/** Two copies of the app would save over each other's work, so a later one hands its paths to the first and ends. */
export const isFirstInstance = (): boolean => app.requestSingleInstanceLock({ paths })

export function takeOverLaunches(window: BrowserWindow): void {
  app.on('second-instance', (_event, _arguments, _folder, handed) => {
    paths = z.object({ paths: z.array(z.string()) }).parse(handed).paths
    if (window.isMinimized()) window.restore()
    window.focus()
    window.webContents.send(Channel.launched)
  })
}
