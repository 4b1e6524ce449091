import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { MANIFEST, npmOutput, ROOT } from '../run.mjs'

const read = (...parts) => readFileSync(join(...parts), 'utf8').trim()

/** It is reached only through a style sheet, which the bundler's list of licences leaves out. */
const FONT = join(ROOT, 'node_modules', '@fontsource-variable', 'inter')

function packageSection(folder) {
  const { name, version, license = 'see its text' } = JSON.parse(read(folder, 'package.json'))
  const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
  return [`## ${name} - ${version} (${license})`, ...texts.map((file) => read(folder, file))].join('\n\n')
}

function bundledSections(part) {
  return read(ROOT, 'out', part, 'licences.md')
    .split(/^(?=## \S+ - \d)/m)
    .slice(1)
}

function modelSections() {
  const resources = join(ROOT, 'resources')
  return readdirSync(resources, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.card.json'))
    .map((path) => ({ path, credit: JSON.parse(read(resources, path)).credit ?? [] }))
    .filter(({ credit }) => credit.length > 0)
    .map(({ path, credit }) => `## Training data of ${path}\n\n${credit.map((line) => `- ${line}`).join('\n')}`)
}

/** The notices of all that the desktop app carries besides Electron, whose own come with it. */
export function thirdPartyLicences() {
  const installed = npmOutput(ROOT, 'ls', '--omit=dev', '--all', '--parseable').trim().split(/\r?\n/).slice(1)
  const sections = [
    ...[...installed, FONT, join(ROOT, 'out', 'onnxruntime')].map(packageSection),
    ...['node', 'main', 'renderer'].flatMap(bundledSections),
    ...modelSections(),
  ]
  const introduction =
    `# Third-party licences\n\n${MANIFEST.productName} includes the following. ` +
    'The notices of Electron and Chromium are in LICENSE and LICENSES.chromium.html.'
  return `${[introduction, ...new Set(sections.map((section) => section.trim()).sort())].join('\n\n')}\n`
}
