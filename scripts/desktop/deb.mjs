import { chmodSync, cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { debianNames } from '../debian-packages.mjs'
import { LIBRARIES } from '../electron.mjs'
import { MANIFEST, outputOf, ROOT, run } from '../run.mjs'
import { ICON, iconAsPng } from './icons.mjs'
import { NOTICES, PROGRAM } from './pack-app.mjs'

const HOME = `opt/${PROGRAM}`
const ICONS = 'usr/share/icons/hicolor'

const DESKTOP_ENTRY = `[Desktop Entry]
Type=Application
Name=${MANIFEST.productName}
Comment=Check an MRI against intra-operative ultrasound
Exec=${PROGRAM} %F
Icon=${PROGRAM}
Terminal=false
Categories=Science;MedicalSoftware;
Keywords=MRI;ultrasound;registration;brain shift;
StartupWMClass=${PROGRAM}
`

function controlFile({ version, libraries }, kilobytes) {
  return `Package: ${PROGRAM}
Version: ${version}
Architecture: ${outputOf('dpkg', ['--print-architecture']).trim()}
Maintainer: ${MANIFEST.author}
Section: science
Priority: optional
Installed-Size: ${kilobytes}
Depends: ${[...LIBRARIES, ...libraries].map((name) => debianNames(name).join(' | ')).join(', ')}
Description: checks an MRI against intra-operative ultrasound
 ${MANIFEST.description}
 For research only.
`
}

/** `edition` holds the package's version, the libraries that its runtime needs besides Electron's, and an xz level. */
export function writeDeb(path, appFolder, edition, work) {
  const root = join(work, 'deb')
  const place = (name) => {
    mkdirSync(dirname(join(root, name)), { recursive: true })
    return join(root, name)
  }
  cpSync(appFolder, place(HOME), { recursive: true, verbatimSymlinks: true })
  symlinkSync(`/${HOME}/${PROGRAM}`, place(`usr/bin/${PROGRAM}`))
  symlinkSync(`/${HOME}/${NOTICES}`, place(`usr/share/doc/${PROGRAM}/${NOTICES}`))
  const files = {
    [`usr/share/applications/${PROGRAM}.desktop`]: DESKTOP_ENTRY,
    [`usr/share/doc/${PROGRAM}/copyright`]: readFileSync(join(ROOT, 'LICENSE')),
    [`${ICONS}/scalable/apps/${PROGRAM}.svg`]: readFileSync(ICON),
    [`${ICONS}/256x256/apps/${PROGRAM}.png`]: iconAsPng(256),
    'DEBIAN/control': controlFile(edition, Number.parseInt(outputOf('du', ['-sk', root]))),
  }
  for (const [name, content] of Object.entries(files)) writeFileSync(place(name), content)
  run('chmod', ['-R', 'u+w,go-w,a+rX', root])
  // Lets the sandbox start where user namespaces are restricted, as on Ubuntu 24.04.
  chmodSync(join(root, HOME, 'chrome-sandbox'), 0o4755)
  run('dpkg-deb', ['--root-owner-group', '-Zxz', `-z${edition.level}`, '--build', root, path], {
    stdio: ['ignore', 'ignore', 'inherit'],
  })
}
