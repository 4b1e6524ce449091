// `npm run dist`: the desktop app for this platform, as a folder and an archive, and on Debian's family as a .deb.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { isOfficial, provideElectron } from './electron.mjs'
import { FALLBACK_LIBRARIES } from './fallback-electron.mjs'
import { installPackages } from './install.mjs'
import { MANIFEST, npm, outputOf, ROOT, run } from './run.mjs'

const { values: options } = parseArgs({
  options: {
    out: { type: 'string', default: join(ROOT, 'dist') },
    'folder-only': { type: 'boolean' },
    'skip-build': { type: 'boolean' },
    fast: { type: 'boolean' },
  },
})
const out = resolve(process.env.INIT_CWD ?? '.', options.out)

async function writeArchives(folder, official, work) {
  const edition = {
    version: official ? MANIFEST.version : `${MANIFEST.version}~testing`,
    libraries: official ? [] : FALLBACK_LIBRARIES,
    level: options.fast ? 0 : 6,
  }
  const name = [MANIFEST.name, MANIFEST.version, process.platform, process.arch, ...(official ? [] : ['testing'])]
  const stem = join(out, name.join('-'))
  const isLinux = process.platform === 'linux'
  // The tar of Windows and macOS writes zip files too.
  const archive = `${stem}.${isLinux ? 'tar.xz' : 'zip'}`
  const env = { ...process.env, XZ_OPT: `-T0 -${edition.level}` }
  run('tar', ['-a', '-c', '-f', archive, '-C', out, basename(folder)], { env })
  console.log(archive)
  if (!isLinux) return
  if (outputOf('dpkg-deb', ['--version']) === null)
    return console.warn('There is no dpkg-deb here, so no .deb was made.')
  const { writeDeb } = await import('./desktop/deb.mjs')
  writeDeb(`${stem}.deb`, folder, edition, work)
  console.log(`${stem}.deb`)
}

if (!options['skip-build']) {
  installPackages()
  npm('run', '--silent', 'build')
}
const electron = provideElectron()
// Loaded only now that the packages are installed.
const { packApp } = await import('./desktop/pack-app.mjs')
const work = mkdtempSync(join(tmpdir(), 'shiftscope-'))
try {
  const folder = await packApp(electron, out, work)
  console.log(folder)
  if (!options['folder-only']) await writeArchives(folder, isOfficial(electron), work)
} finally {
  rmSync(work, { recursive: true, force: true })
}
if (!isOfficial(electron))
  console.warn(
    'For testing only: this is not built on the official Electron. For a release, run `npx install-electron` first.',
  )
