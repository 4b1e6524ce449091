// npm runs this before it packs the package or installs it from git, and also after installing a checkout's own packages.
import { existsSync } from 'node:fs'
import { join, relative } from 'node:path'
import { installPackages } from './install.mjs'
import { npm, ROOT } from './run.mjs'

const { npm_command: command, npm_config_local_prefix: project = ROOT, npm_config_global: global } = process.env
const isCheckoutInstall = ['install', 'ci'].includes(command) && relative(ROOT, project) === '' && global !== 'true'
const hasTools = existsSync(join(ROOT, 'node_modules', 'vite'))

if (!isCheckoutInstall) {
  if (!hasTools) installPackages()
  npm('run', '--silent', 'build:package')
} else if (hasTools) {
  // A checkout is built by whatever comes next, which then needs no network.
  await import('./bundle-onnxruntime.mjs')
}
