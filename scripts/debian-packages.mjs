import { fail, outputOf, succeeds } from './run.mjs'

/** Ubuntu 24.04 and Debian 13 renamed some libraries with this ending. */
export const debianNames = (name) => [`${name}t64`, name]
const isInstalled = (name) =>
  outputOf('dpkg-query', ['--show', '--showformat=${db:Status-Status}', name]) === 'installed'
const isOffered = (name) => Boolean(outputOf('apt-cache', ['show', name]))

/** Without root this works only where sudo needs no password: a script should not ask for one. */
function aptGet(...args) {
  const command = ['env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', '-o', 'DPkg::Lock::Timeout=120', ...args]
  return process.getuid() === 0 ? succeeds(command[0], command.slice(1)) : succeeds('sudo', ['-n', ...command])
}

let listsAreFresh = false

export function refreshPackageLists() {
  listsAreFresh ||= aptGet('update')
}

/** Installs whichever of these are missing. Systems without apt are left as they are. */
export function installDebianPackages(names, { optional = false } = {}) {
  if (outputOf('apt-get', ['--version']) === null) return
  const missing = names.filter((name) => !debianNames(name).some(isInstalled))
  if (missing.length === 0) return
  console.log(`Installing system packages: ${missing.join(' ')}`)
  refreshPackageLists()
  const wanted = missing.map((name) => debianNames(name).find(isOffered) ?? name)
  if (!aptGet('install', '-y', '--no-install-recommends', ...wanted) && !optional)
    fail(`Some system packages are missing. Install them, then try again:\n  sudo apt-get install ${wanted.join(' ')}`)
}
