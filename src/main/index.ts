import { join } from 'node:path'
import { app } from 'electron'
import { answerWindow } from './answer-window.ts'
import { ChosenPaths } from './chosen-paths.ts'
import { EngineHost } from './engine-host.ts'
import { enableWebGl } from './graphics.ts'
import { registerAppScheme, sealSession } from './security.ts'
import { openWindow } from './window.ts'

enableWebGl()
registerAppScheme()
app.on('window-all-closed', () => app.quit())

// Electron becomes ready only after this module has finished, so it cannot await that.
void app.whenReady().then(() => {
  const chosen = new ChosenPaths(join(app.getPath('userData'), 'remembered-paths.json'))
  sealSession()
  answerWindow(openWindow(), chosen, new EngineHost(chosen))
})
