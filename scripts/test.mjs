// `npm test`: installs what is needed, then runs every check.
import { installDebianPackages } from './debian-packages.mjs'
import { installPackages } from './install.mjs'
import { npm, run } from './run.mjs'

installPackages()
// The test against OpenIGTLink's reference library is skipped where it cannot be had.
installDebianPackages(['libopenigtlink-dev', 'g++'], { optional: true })
for (const script of ['lint', 'typecheck', 'build']) npm('run', script)
// The tests train on the CPU, and take their software WebGPU adapter from Electron.
run(process.execPath, ['out/node/cli.js', 'setup-tensorflow', '--prefer', 'conda-forge'])
run(process.execPath, ['scripts/with-electron.mjs', 'vitest', 'run'])
npm('run', 'test:e2e')
