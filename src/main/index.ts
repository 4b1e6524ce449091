import { join } from 'node:path'
import { app } from 'electron'
import { answerWindow } from './answer-window.ts'
import { ChosenPaths } from './chosen-paths.ts'
import { EngineHost } from './engine-host.ts'
import { enableWebGl } from './graphics.ts'
import { isFirstInstance, launchPaths, takeOverLaunches } from './launch-paths.ts'
import { registerAppScheme, sealSession } from './security.ts'
import { openWindow } from './window.ts'

enableWebGl()
registerAppScheme()
app.on('window-all-closed', () => app.quit())

function start(): void {
  const chosen = new ChosenPaths(join(app.getPath('userData'), 'remembered-paths.json'))
  sealSession()
  const window = openWindow()
  const engine = new EngineHost(chosen)
  answerWindow(window, chosen, engine)
  // With nothing to open, the page gets the cores first.
  if (launchPaths().length > 0) engine.warmUp()
  else window.once('ready-to-show', () => engine.warmUp())
  takeOverLaunches(window)
}

// Electron becomes ready only after this module has finished, so it cannot await that.
if (isFirstInstance()) void app.whenReady().then(start)
else app.quit()
