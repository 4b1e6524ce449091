import { dialog, shell, type BrowserWindow } from 'electron'
import { z } from 'zod'
import { writeAtomically } from '../engine/files/write-atomically.ts'
import { Channel } from '../ipc/bridge.ts'
import { mainRequests, type MainCallName, type MainRequest, type MainResponses } from '../ipc/main-calls.ts'
import type { ChosenPaths } from './chosen-paths.ts'
import type { EngineHost } from './engine-host.ts'
import { launchPaths } from './launch-paths.ts'
import { printToPdf } from './print-to-pdf.ts'

type MainHandlers = {
  [Name in MainCallName]: (request: MainRequest<Name>) => MainResponses[Name] | Promise<MainResponses[Name]>
}

const DIALOG_PROPERTIES = {
  file: ['openFile'],
  files: ['openFile', 'multiSelections'],
  folder: ['openDirectory', 'createDirectory'],
} as const

function mainHandlers(window: BrowserWindow, chosen: ChosenPaths): MainHandlers {
  return {
    async choosePaths({ pick, ...options }) {
      const { filePaths } = await dialog.showOpenDialog(window, {
        ...options,
        properties: [...DIALOG_PROPERTIES[pick]],
      })
      return chosen.add(filePaths)
    },
    async chooseSavePath({ fileName, ...options }) {
      const { filePath } = await dialog.showSaveDialog(window, {
        ...options,
        defaultPath: fileName,
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      })
      return filePath ? chosen.add([filePath])[0] : null
    },
    launchPaths: () => chosen.add(launchPaths()),
    rememberPaths: ({ name, paths }) => chosen.remember(name, paths),
    recallPaths: ({ name }) => chosen.recall(name),
    async printToPdf({ html, path }) {
      if (!chosen.includes(path)) throw new Error(`${path} is not among the files that you chose.`)
      await writeAtomically(path, await printToPdf(html))
    },
    showInFolder({ path }) {
      if (chosen.includes(path)) shell.showItemInFolder(path)
    },
  }
}

/** Listens to this window, which can hold no other page or frame, and to no other sender. */
export function answerWindow(window: BrowserWindow, chosen: ChosenPaths, engine: EngineHost): void {
  const handlers = mainHandlers(window, chosen)
  const callName = z.object(mainRequests).keyof()
  const answer = <Name extends MainCallName>(name: Name, request: unknown): unknown =>
    handlers[name](mainRequests[name].parse(request) as MainRequest<Name>)

  const { ipc } = window.webContents
  ipc.handle(Channel.call, (_event, name, request) => answer(callName.parse(name), request))
  ipc.handle(Channel.dropped, (_event, paths) => chosen.add(z.array(z.string().min(1)).parse(paths)))
  ipc.on(Channel.enginePort, ({ sender }) => sender.postMessage(Channel.enginePort, null, [engine.connect()]))
  // The port closes sooner, but a window that asked for another at once would be connected to the dead engine.
  engine.on('exit', () => window.isDestroyed() || window.webContents.send(Channel.engineExit))
}
