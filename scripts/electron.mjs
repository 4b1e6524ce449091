import { existsSync, readFileSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { installDebianPackages } from './debian-packages.mjs'
import { buildFallbackElectron, FALLBACK_ELECTRON } from './fallback-electron.mjs'
import { fail, outputOf, ROOT, succeeds } from './run.mjs'

const PACKAGE = join(ROOT, 'node_modules', 'electron')
const DOWNLOAD_LIMIT_MS = 600_000
export const LIBRARIES = ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1', 'libgl1', 'libegl1', 'libgl1-mesa-dri']
const SET_USER_ID = 0o4000

const textOf = (path) => (existsSync(path) ? readFileSync(path, 'utf8').trim() : '')

function findElectron() {
  const name = textOf(join(PACKAGE, 'path.txt'))
  return [process.env.SHIFTSCOPE_ELECTRON, name && join(PACKAGE, 'dist', name), FALLBACK_ELECTRON].find(
    (path) => path && existsSync(path),
  )
}

function fetchElectron() {
  console.log('Downloading Electron…')
  if (succeeds(process.execPath, [join(PACKAGE, 'install.js')], { stdio: 'ignore', timeout: DOWNLOAD_LIMIT_MS })) return
  console.log("Electron's own download failed. Assembling it from conda-forge and Debian instead…")
  try {
    buildFallbackElectron()
  } catch (error) {
    throw new Error(
      `Electron could not be downloaded, and the fall-back could not be made: ${error.message}.\n` +
        'Connect to the internet, or set ELECTRON_MIRROR, or set SHIFTSCOPE_ELECTRON to an Electron 41 or later.\n' +
        '`npx install-electron` shows why the download failed.',
    )
  }
}

/** The path of an Electron that can start here, which is fetched if need be. */
export function provideElectron() {
  if (!findElectron()) fetchElectron()
  const electron = findElectron()
  if (process.platform === 'linux' && outputOf('ldd', [electron])?.includes('not found'))
    installDebianPackages(LIBRARIES)
  return electron
}

export const isOfficial = (electron) => electron.startsWith(join(PACKAGE, 'dist'))

/** A display in memory, with Mesa to draw on it. Returns the words to put before a command. */
export function provideVirtualDisplay() {
  installDebianPackages(['xvfb', 'xauth', ...LIBRARIES])
  return ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1920x1200x24']
}

/** Chromium will not start as root with its sandbox on. Nobody else loses it. */
export const ELECTRON_FLAGS = process.getuid?.() === 0 ? ['--no-sandbox'] : []

/** Where user namespaces are restricted, as on Ubuntu 24.04, Electron aborts unless its sandbox helper belongs to root. */
export function checkSandbox(electron) {
  const restricted =
    textOf('/proc/sys/kernel/apparmor_restrict_unprivileged_userns') === '1' ||
    textOf('/proc/sys/kernel/unprivileged_userns_clone') === '0'
  if (!restricted || ELECTRON_FLAGS.length > 0) return
  const helper = join(dirname(electron), 'chrome-sandbox')
  const { uid, mode } = statSync(helper)
  if (uid === 0 && mode & SET_USER_ID) return
  fail(
    'This system does not let Electron set up its sandbox by itself. Give its helper to root, once, then try again:\n' +
      `  sudo chown root "${helper}" && sudo chmod 4755 "${helper}"`,
  )
}
