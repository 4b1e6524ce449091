import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Resvg } from '@resvg/resvg-js'
import { ROOT } from '../run.mjs'

export const ICON = join(ROOT, 'resources', 'icons', 'shiftscope.svg')

export function iconAsPng(pixels) {
  const options = { fitTo: { mode: 'width', value: pixels }, font: { loadSystemFonts: false } }
  return new Resvg(readFileSync(ICON), options).render().asPng()
}

/** The icon that Windows or macOS keeps inside the program. Linux has none there. */
export async function writeProgramIcon(folder) {
  if (process.platform === 'linux') return undefined
  const { createICNS, createICO, BICUBIC } = (await import('png2icons')).default
  const png = iconAsPng(1024)
  const [name, icon] =
    process.platform === 'win32'
      ? ['icon.ico', createICO(png, BICUBIC, 0, false, true)]
      : ['icon.icns', createICNS(png, BICUBIC, 0)]
  writeFileSync(join(folder, name), icon)
  return join(folder, name)
}
