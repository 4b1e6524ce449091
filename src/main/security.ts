import { readFile } from 'node:fs/promises'
import { extname, join } from 'node:path'
import { app, protocol, session } from 'electron'
import { isInside } from './chosen-paths.ts'

export const SCHEME = 'shiftscope'
export const PAGE_URL = `${SCHEME}://window/index.html`

const PAGE_FOLDER = join(import.meta.dirname, '..', 'renderer')
const CONTENT_TYPES: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' }
// Mantine writes its theme into style elements.
const CONTENT_SECURITY_POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; font-src 'self'; img-src 'self' data: blob:; base-uri 'none'; form-action 'none'"

/** The page has an origin of its own, because a `file:` page could load any file. */
export function registerAppScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ])
}

async function servePage(request: Request): Promise<Response> {
  const path = join(PAGE_FOLDER, new URL(request.url).pathname)
  if (!isInside(PAGE_FOLDER, path)) return Response.error()
  return new Response(await readFile(path), {
    headers: {
      'Content-Type': CONTENT_TYPES[extname(path)] ?? 'application/octet-stream',
      'Content-Security-Policy': CONTENT_SECURITY_POLICY,
    },
  })
}

/** No network, no navigation, no new windows, and no permission but full screen. */
export function sealSession(): void {
  const { defaultSession } = session
  protocol.handle(SCHEME, servePage)
  defaultSession.webRequest.onBeforeRequest(({ url }, respond) =>
    respond({ cancel: ![`${SCHEME}:`, 'data:', 'blob:', 'devtools:'].includes(new URL(url).protocol) }),
  )
  defaultSession.setPermissionRequestHandler((_page, permission, respond) => respond(permission === 'fullscreen'))
  // The spell checker would download dictionaries.
  defaultSession.setSpellCheckerLanguages([])
  defaultSession.setSpellCheckerEnabled(false)
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-navigate', (event) => event.preventDefault())
    contents.setWindowOpenHandler(() => ({ action: 'deny' }))
  })
}
