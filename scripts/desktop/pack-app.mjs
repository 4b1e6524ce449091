import { chmodSync, copyFileSync, readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { packager } from '@electron/packager'
import { installDebianPackages } from '../debian-packages.mjs'
import { isOfficial } from '../electron.mjs'
import { MANIFEST, ROOT, run } from '../run.mjs'
import { iconAsPng, writeProgramIcon } from './icons.mjs'
import { thirdPartyLicences } from './licences.mjs'

/** `shiftscope` is the command line's name. */
export const PROGRAM = 'shiftscope-desktop'
export const NOTICES = 'THIRD-PARTY-LICENCES.md'

const PLATFORMS = {
  linux: { executableName: PROGRAM },
  win32: { win32metadata: { CompanyName: MANIFEST.author, FileDescription: MANIFEST.productName } },
  darwin: {
    appBundleId: 'app.shiftscope.desktop',
    appCategoryType: 'public.app-category.medical',
    darwinDarkModeSupport: true,
  },
}

/** The packager writes these with forward slashes everywhere, and itself drops the development packages. */
const LEFT_OUT = [
  /^\/(?!(out|resources|node_modules|package\.json|LICENSE)(\/|$))./,
  /^\/out\/types/,
  /^\/node_modules\/\./,
]

/** The official archive is in Electron's download cache by now. Any other runtime is made to look like one. */
function runtimeOptions(electron, work) {
  if (isOfficial(electron))
    return { download: { checksums: createRequire(import.meta.url)('electron/checksums.json') } }
  if (process.platform !== 'linux')
    throw new Error('Packaging needs the official Electron. Run `npx install-electron`.')
  const electronVersion = readFileSync(join(dirname(electron), 'version'), 'utf8')
    .trim()
    .replace(/^v/, '')
  installDebianPackages(['zip'])
  const archive = join(work, `electron-v${electronVersion}-linux-${process.arch}.zip`)
  run('zip', ['-0', '-q', '-r', archive, '.'], { cwd: dirname(electron) })
  return { electronVersion, electronZipDir: work }
}

/** Lays out the built app for this platform in a folder of its own under `out`, and gives that folder. */
export async function packApp(electron, out, work) {
  const [folder] = await packager({
    ...PLATFORMS[process.platform],
    ...runtimeOptions(electron, work),
    dir: ROOT,
    out,
    overwrite: true,
    quiet: true,
    tmpdir: work,
    ignore: LEFT_OUT,
    icon: await writeProgramIcon(work),
    // Workers, WebAssembly and native libraries are all loaded by path, which an asar archive would hide.
    asar: false,
  })
  // It began as a temporary folder, which only its owner may enter.
  chmodSync(folder, 0o755)
  writeFileSync(join(folder, NOTICES), thirdPartyLicences())
  writeFileSync(join(folder, `${PROGRAM}.png`), iconAsPng(512))
  copyFileSync(join(ROOT, 'LICENSE'), join(folder, 'LICENSE.shiftscope'))
  return folder
}
