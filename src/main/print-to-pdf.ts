import { randomUUID } from 'node:crypto'
import { BrowserWindow, session } from 'electron'
import { SCHEME } from './security.ts'

const PAGES = new Map<string, string>()
const PARTITION = 'printing'

/** Prints a self-contained page in a hidden window that runs no script, and whose every request is answered from memory. */
export async function printToPdf(html: string): Promise<Buffer> {
  const { protocol, webRequest } = session.fromPartition(PARTITION)
  if (!protocol.isProtocolHandled(SCHEME)) {
    protocol.handle(SCHEME, ({ url }) => new Response(PAGES.get(url), { headers: { 'Content-Type': 'text/html' } }))
    webRequest.onBeforeRequest(({ url }, respond) => respond({ cancel: !PAGES.has(url) && !url.startsWith('data:') }))
  }
  const url = `${SCHEME}://print/${randomUUID()}`
  const window = new BrowserWindow({
    show: false,
    webPreferences: { partition: PARTITION, javascript: false, sandbox: true, spellcheck: false },
  })
  PAGES.set(url, html)
  try {
    await window.loadURL(url)
    return await window.webContents.printToPDF({
      preferCSSPageSize: true,
      printBackground: true,
      generateTaggedPDF: true,
    })
  } finally {
    PAGES.delete(url)
    window.destroy()
  }
}
