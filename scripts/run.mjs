import { execFileSync, spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'

export const ROOT = join(import.meta.dirname, '..')
export const MANIFEST = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))

/** Runs a program in the project's folder with this terminal's output, and says whether it succeeded. */
export function succeeds(program, args, options = {}) {
  return spawnSync(program, args, { cwd: ROOT, stdio: 'inherit', ...options }).status === 0
}

/** What a program prints, or null when it is missing or fails. */
export function outputOf(program, args, options = {}) {
  const { status, stdout } = spawnSync(program, args, { encoding: 'utf8', ...options })
  return status === 0 ? stdout : null
}

export function fail(message) {
  console.error(`\n${message}`)
  process.exit(1)
}

export function run(program, args, options) {
  if (!succeeds(program, args, options)) fail(`Stopped, because this failed: ${[program, ...args].join(' ')}`)
}

/** On Windows npm is a batch file, which only a shell can start. */
const NPM_OPTIONS = { shell: process.platform === 'win32' }

export function npm(...args) {
  run('npm', args, NPM_OPTIONS)
}

/** What npm prints in a folder. Throws when it fails. */
export function npmOutput(cwd, ...args) {
  return execFileSync('npm', args, { ...NPM_OPTIONS, cwd, encoding: 'utf8', maxBuffer: 2 ** 26 })
}

export function hasDisplay() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
}
