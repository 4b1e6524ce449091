// npm run bench [-- WORD...]: prints the tables of docs/performance.md, which explains the words. Leave the machine idle.
import { availableParallelism, cpus } from 'node:os'
import { COMMAND_ROWS } from './speed/commands.ts'
import { FIGURES } from './speed/figures.ts'
import { LIVE_ROWS } from './speed/live.ts'
import { describe, Skipped } from './speed/measure.ts'
import { COMPARISONS } from './speed/peers.ts'
import { SIZES, type Row } from './speed/rows.ts'
import { WINDOW_ROWS } from './speed/window.ts'

const FEATURES = [...COMMAND_ROWS, ...LIVE_ROWS, ...WINDOW_ROWS]
const TOPICS = [...new Set([...FEATURES, ...COMPARISONS, ...FIGURES].map(({ topic }) => topic))]
const TABLES = ['peers', 'features', 'figures']
const KNOWN: string[] = [...TOPICS, ...TABLES, ...SIZES, 'slow', 'cpu']

const words = process.argv.slice(2)
const unknown = words.find((word) => !KNOWN.includes(word))
if (unknown) throw new Error(`"${unknown}" is not one of: ${KNOWN.join(', ')}.`)
const withSlow = words.includes('slow')
const clock = words.includes('cpu') ? 'cpuS' : 'wallS'

/** Naming none of a kind chooses all of that kind. */
const isChosen = (word: string, kind: readonly string[]): boolean =>
  words.includes(word) || !kind.some((other) => words.includes(other))

/** What cannot be measured leaves the other cells to run. */
async function orReason(measure: () => Promise<string[]>): Promise<string[]> {
  try {
    return await measure()
  } catch (error) {
    if (error instanceof Skipped) return [`Needs ${error.message}`]
    console.error(error)
    process.exitCode = 1
    return ['**Failed**']
  }
}

async function printTable<Entry extends Row>(
  name: string,
  columns: string[],
  rows: readonly Entry[],
  cellsOf: (row: Entry) => Promise<string[]>,
): Promise<void> {
  const chosen = rows.filter(({ topic, slow }) => isChosen(topic, TOPICS) && (!slow || withSlow))
  if (!isChosen(name, TABLES) || chosen.length === 0) return
  const print = (cells: string[]): void => console.log(`| ${cells.join(' | ')} |`)
  const header = ['Topic', 'Work', ...columns, 'Goal']
  console.log()
  print(header)
  print(header.map(() => '---'))
  for (const row of chosen) {
    const cells = await orReason(() => cellsOf(row))
    print([`\`${row.topic}\``, row.work, ...columns.map((_, n) => cells[n] ?? ''), row.goal ?? ''])
  }
}

const time = clock === 'cpuS' ? 'CPU time' : 'wall time'
console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}: ${time} and peak memory`)

await printTable('peers', ['Shiftscope', 'Peer', 'Its time', 'Times as fast'], COMPARISONS, async (row) => {
  const [ours, theirs] = await row.measure()
  return [describe(ours, clock), row.peer, describe(theirs, clock), (theirs[clock] / ours[clock]).toFixed(1)]
})

await printTable('features', ['Through', 'Small', 'Full size', 'Ten times'], FEATURES, async (row) => {
  const cells: string[] = [row.through]
  for (const size of SIZES) {
    const isTooSlow = size === 'ten' && row.slowAtTen && !withSlow
    const isWanted = isChosen(size, SIZES) && !isTooSlow && (row.sizes ?? SIZES).includes(size)
    cells.push(...(isWanted ? await orReason(async () => [describe(await row.measure(size), clock)]) : ['']))
  }
  return cells
})

await printTable('figures', ['Measured'], FIGURES, async (row) => {
  const measured = await row.measure()
  return [typeof measured === 'string' ? measured : describe(measured, clock)]
})

console.log(`\nThis took ${(process.uptime() / 60).toFixed(1)} minutes.`)
