import { createHash } from 'node:crypto'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fail, npm, ROOT } from './run.mjs'

const STAMP = join(ROOT, 'node_modules', '.installed-lock')

/** Installs the packages, unless they were installed from this very lock file. */
export function installPackages() {
  if (parseInt(process.versions.node) < 26)
    fail(`Shiftscope needs Node 26 or later, and this is ${process.versions.node}. See https://nodejs.org/.`)

  const lock = createHash('sha256')
    .update(readFileSync(join(ROOT, 'package-lock.json')))
    .digest('hex')
  if (existsSync(STAMP) && readFileSync(STAMP, 'utf8') === lock) return
  console.log('Installing packages…')
  // When another npm command calls this, its own flags arrive through the environment.
  npm('ci', '--include=dev', '--no-global', '--no-dry-run', '--no-audit', '--no-fund', '--loglevel=error')
  writeFileSync(STAMP, lock)
}
