// `npm test`: installs what is needed, then runs every check.
import { installPackages } from './install.mjs'
import { npm } from './run.mjs'

installPackages()
for (const script of ['lint', 'typecheck', 'build', 'test:unit', 'test:e2e']) npm('run', script)
