import { contextBridge, ipcRenderer, webUtils } from 'electron'
import { Channel, type Bridge } from '../ipc/bridge.ts'

const bridge: Bridge = {
  call: (name, request) => ipcRenderer.invoke(Channel.call, name, request),
  // A File that page code made itself has no path.
  acceptDrop: (files) =>
    ipcRenderer.invoke(Channel.dropped, files.map((file) => webUtils.getPathForFile(file)).filter(Boolean)),
  requestEnginePort: () => ipcRenderer.send(Channel.enginePort),
}

contextBridge.exposeInMainWorld('shiftscope', bridge)

// The page gets the port itself, since the context bridge would copy every volume once more.
for (const channel of [Channel.enginePort, Channel.engineExit, Channel.launched])
  ipcRenderer.on(channel, ({ ports }) => window.postMessage(channel, location.origin, ports))
