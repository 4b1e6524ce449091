import { spawnSync } from 'node:child_process'
import { resolve } from 'node:path'

export interface Measured {
  readonly status: number | null
  readonly stdout: string
  readonly stderr: string
  readonly wallS: number
  readonly cpuS: number
  readonly peakMb: number
}

const CLI = resolve(import.meta.dirname, '../out/node/cli.js')
const REPORT_USAGE = `import { writeSync } from 'node:fs'
process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())))`

/** Runs the built command line, from the start of Node to its exit. */
export function measureCli(...args: string[]): Measured {
  const start = performance.now()
  const hook = `--import=data:text/javascript,${encodeURIComponent(REPORT_USAGE)}`
  const { status, stdout, stderr, output } = spawnSync(process.execPath, [hook, CLI, ...args], {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  })
  const wallS = (performance.now() - start) / 1000
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(output[3] ?? '') as NodeJS.ResourceUsage
  return { status, stdout, stderr, wallS, cpuS: (userCPUTime + systemCPUTime) / 1e6, peakMb: (maxRSS * 1024) / 1e6 }
}
