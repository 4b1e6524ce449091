import { join } from 'node:path'
import { BrowserWindow, Menu, screen } from 'electron'
import { PAGE_URL } from './security.ts'

export function openWindow(): BrowserWindow {
  // The page holds every command. macOS needs its standard menus for copy, paste and quit.
  Menu.setApplicationMenu(
    process.platform === 'darwin'
      ? Menu.buildFromTemplate([{ role: 'appMenu' }, { role: 'editMenu' }, { role: 'windowMenu' }])
      : null,
  )
  const { width, height } = screen.getPrimaryDisplay().workAreaSize
  const window = new BrowserWindow({
    title: 'Shiftscope',
    width: Math.min(width, 1920),
    height: Math.min(height, 1200),
    minWidth: 1240,
    minHeight: 640,
    backgroundColor: '#0b0d10',
    webPreferences: {
      preload: join(import.meta.dirname, '..', 'preload', 'index.cjs'),
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
    },
  })
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'crashed' || reason === 'oom') window.reload()
  })
  void window.loadURL(PAGE_URL)
  return window
}
