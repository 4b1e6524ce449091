// `npm start [-- FILES or FOLDER]`: installs, builds, and opens the window. With no display it assesses the demo.
import { join, resolve } from 'node:path'
import { checkSandbox, ELECTRON_FLAGS, provideElectron } from './electron.mjs'
import { installPackages } from './install.mjs'
import { fail, hasDisplay, npm, ROOT, run } from './run.mjs'

function assessDemo() {
  console.log('There is no display, so the demo is assessed on the command line.')
  npm('run', '--silent', 'build:node')
  run(process.execPath, [join(ROOT, 'out', 'node', 'cli.js'), 'demo'])
}

function openWindow() {
  const electron = provideElectron()
  checkSandbox(electron)
  console.log('Building…')
  npm('run', '--silent', 'build')
  // npm runs scripts in the project's folder, but paths were typed in the user's.
  const typedIn = process.env.INIT_CWD ?? process.cwd()
  const args = process.argv.slice(2).map((word) => (word.startsWith('-') ? word : resolve(typedIn, word)))
  // Editors built on Electron leave this set in their terminals.
  delete process.env.ELECTRON_RUN_AS_NODE
  run(electron, [...ELECTRON_FLAGS, ROOT, ...args])
}

installPackages()
try {
  if (hasDisplay()) openWindow()
  else assessDemo()
} catch (error) {
  fail(error.message)
}
