// Runs a command with SHIFTSCOPE_ELECTRON naming a working Electron, on a virtual display if there is no other.
import { provideElectron, provideVirtualDisplay } from './electron.mjs'
import { fail, hasDisplay, run } from './run.mjs'

try {
  process.env.SHIFTSCOPE_ELECTRON = provideElectron()
} catch (error) {
  fail(error.message)
}
delete process.env.ELECTRON_RUN_AS_NODE
const [program, ...args] = [...(hasDisplay() ? [] : provideVirtualDisplay()), ...process.argv.slice(2)]
run(program, args, { shell: process.platform === 'win32' })
