// npm run bench [-- TOPIC...]: runs the speed benchmarks one after another. Leave the machine idle meanwhile.
import { spawnSync } from 'node:child_process'
import { availableParallelism, cpus } from 'node:os'
import { join } from 'node:path'

const TOPICS = ['assess', 'formats', 'curation', 'networks', 'speckle', 'live', 'library', 'window']
const chosen = process.argv.length > 2 ? process.argv.slice(2) : TOPICS
const root = join(import.meta.dirname, '..')

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`)
for (const topic of chosen) {
  console.log(`\n## ${topic}`)
  const script = join(root, 'bench', `${topic}.ts`)
  // Only the window needs Electron and a display.
  const runner = topic === 'window' ? [join(root, 'scripts', 'with-electron.mjs'), 'tsx'] : ['--import', 'tsx']
  if (spawnSync(process.execPath, [...runner, script], { stdio: 'inherit' }).status !== 0) process.exitCode = 1
}
