import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { text } from 'node:stream/consumers'
import { max, median, sum } from 'simple-statistics'

/** NaN where it was not measured. Other processes' CPU time and memory come from /proc, and so only on Linux. */
export interface Measured {
  readonly wallS: number
  readonly cpuS: number
  readonly peakMb: number
}

/** Its message names what is missing. */
export class Skipped extends Error {}

export const CLI = resolve(import.meta.dirname, '../../out/node/cli.js')
const MOST_RUNS = 5
const ENOUGH_S = 1
const TICKS_PER_SECOND = 100

function procNumbers(path: string, pattern: RegExp): number[] {
  try {
    return readFileSync(`/proc/${path}`, 'utf8').match(pattern)!.slice(1).map(Number)
  } catch {
    return [NaN]
  }
}

const memoryMb = (field: string, pid?: number): number =>
  (procNumbers(`${pid}/status`, new RegExp(`${field}:\\s*(\\d+)`))[0] * 1024) / 1e6
/** Unlike `maxRSS`, this does not start from the peak of the parent. */
export const peakMbOf = (pid?: number): number => memoryMb('VmHWM', pid)
export const residentMbOf = (pid?: number): number => memoryMb('VmRSS', pid)
export const cpuSecondsOf = (pid?: number): number =>
  sum(procNumbers(`${pid}/stat`, /\) (?:\S+ ){11}(\d+) (\d+)/)) / TICKS_PER_SECOND
const childrensCpuSeconds = (): number => sum(procNumbers('self/stat', /\) (?:\S+ ){13}(\d+) (\d+)/)) / TICKS_PER_SECOND

/** A whole process, from its start to its exit. */
export async function measureProcess(
  program: string,
  args: readonly string[],
  expectedStatus = 0,
): Promise<Measured & { stdout: string }> {
  const cpuBefore = childrensCpuSeconds()
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'] })
  // Forking takes as long as this process is large, which is no fault of the program's.
  const start = performance.now()
  let peakMb = NaN
  const watch = setInterval(() => (peakMb = peakMbOf(child.pid) || peakMb), 10).unref()
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
  const wallS = (performance.now() - start) / 1000
  clearInterval(watch)
  if (status !== expectedStatus) throw new Error(`${args.join(' ')} ended with ${status}: ${stderr.slice(-2000)}`)
  return { wallS, cpuS: childrensCpuSeconds() - cpuBefore, peakMb, stdout }
}

export const measureCli = (...args: string[]): ReturnType<typeof measureProcess> =>
  measureProcess(process.execPath, [CLI, ...args])

export function peerProgram(variable: 'SHIFTSCOPE_PEER_LINEARBCV' | 'SHIFTSCOPE_PEER_PYTHON'): string {
  if (!process.env[variable]) throw new Skipped(`\`${variable}\``)
  return process.env[variable]
}

/** A script of bench/peers, which times itself so that Python's start is left out, and prints JSON. */
export async function runPython<Report>(
  script: string,
  ...args: string[]
): Promise<{ report: Report; peakMb: number }> {
  const path = resolve(import.meta.dirname, '../peers', script)
  const { stdout, peakMb } = await measureProcess(peerProgram('SHIFTSCOPE_PEER_PYTHON'), [path, ...args])
  return { report: JSON.parse(stdout) as Report, peakMb }
}

/** Work in this process, for each of `items`: the median of three runs, after one to warm up. */
export async function measureWarm(work: () => Promise<unknown>, items = 1): Promise<Measured> {
  const runs: Measured[] = []
  for (let run = 0; run < 4; run++) {
    const [start, used] = [performance.now(), process.cpuUsage()]
    await work()
    const { user, system } = process.cpuUsage(used)
    runs.push({ wallS: (performance.now() - start) / 1e3 / items, cpuS: (user + system) / 1e6 / items, peakMb: NaN })
  }
  return combine(runs.slice(1), median)
}

export function combine(runs: readonly Measured[], ofTimes: (seconds: number[]) => number): Measured {
  const column = (name: keyof Measured): number[] => runs.map((run) => run[name])
  return { wallS: ofTimes(column('wallS')), cpuS: ofTimes(column('cpuS')), peakMb: max(column('peakMb')) }
}

/** The median of up to five runs, which stop once they have taken `enoughS`. */
export async function typical(run: () => Promise<Measured>, enoughS = ENOUGH_S): Promise<Measured> {
  const runs: Measured[] = []
  while (runs.length < MOST_RUNS && sum(runs.map(({ wallS }) => wallS)) < enoughS) runs.push(await run())
  return combine(runs, median)
}

export const wallOnly = (milliseconds: number): Measured => ({ wallS: milliseconds / 1000, cpuS: NaN, peakMb: NaN })

export function describe(measured: Measured, clock: 'wallS' | 'cpuS'): string {
  const seconds = measured[clock]
  const rounded = (value: number): string => (value < 10 ? value.toPrecision(2) : value.toFixed(0))
  const time = seconds < 0.1 ? `${rounded(1000 * seconds)} ms` : `${rounded(seconds)} s`
  const memory = `${Math.round(measured.peakMb).toLocaleString('en-GB')} MB`
  return [time, memory].filter((part) => !part.includes('NaN')).join(', ')
}
