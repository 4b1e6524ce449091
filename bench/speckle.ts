// The speckle network's accuracy and coverage, then the time to map a 2,048 × 256 RF frame against NumPy.
// Give "accuracy" or "speed" to run one part. SHIFTSCOPE_PEER_PYTHON names a Python with NumPy and SciPy.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { median } from 'simple-statistics'
import { mapValues } from '../src/core/networks/network.ts'
import { seededRandom } from '../src/core/numeric/random.ts'
import { mapFrame, type SpeckleMap } from '../src/core/speckle/map/map-frame.ts'
import { detectFrame } from '../src/core/speckle/signal/recording.ts'
import { accuracyOf, type Accuracy } from '../src/core/speckle/study/accuracy.ts'
import { randomTissues, repeatedGrid } from '../src/core/speckle/study/grid.ts'
import { createJob } from '../src/engine/compute/create-job.ts'
import { writeNpy } from '../src/engine/curation/npy.ts'
import { readSpeckleModel } from '../src/engine/speckle/model-file.ts'
import { openRecording } from '../src/engine/speckle/open-recording.ts'
import { predictLines, rfFrame, type LineKind } from '../test/speckle-signals.ts'
import { measureCli } from './measure-cli.ts'

const RUNS = 5
const [SAMPLES, LINES] = [2048, 256]
const python = process.env.SHIFTSCOPE_PEER_PYTHON
const part = process.argv[2]
const [model, job] = [await readSpeckleModel(), createJob()]

function print(name: string, { log10Alpha, k }: Accuracy): void {
  const coverage = [log10Alpha, k].map((figures) => (100 * figures.coverage).toFixed(1)).join(' / ')
  console.log(`${name}: RMSE ${log10Alpha.rmse.toFixed(4)} / ${k.rmse.toFixed(4)}, coverage ${coverage}%`)
}

/** Through the same steps as a user's column, the checks for trends and correlation included. */
async function accuracy(): Promise<void> {
  const sets = {
    grid: repeatedGrid(10),
    uniform: randomTissues(2000, seededRandom('benchmark')),
    few: randomTissues(400, seededRandom('benchmark', 2)),
  }
  const trials: [keyof typeof sets, number, LineKind][] = [
    ['grid', 256, 'independent'],
    ['grid', 1024, 'independent'],
    ['grid', 4096, 'independent'],
    ['uniform', 1024, 'independent'],
    ['uniform', 4096, 'independent'],
    ['few', 32_768, 'independent'],
    ['grid', 4096, 'oversampled'],
    ['grid', 4096, 'repeated'],
  ]
  for (const [name, samples, kind] of trials) {
    const predictions = await predictLines(sets[name], samples, kind, 'benchmark', model, job)
    print(`${sets[name].length} sets (${name}) of ${samples} ${kind} samples`, accuracyOf(sets[name], predictions))
  }
}

async function speed(scratch: string): Promise<void> {
  const path = join(scratch, 'rf.npy')
  await writeNpy(path, [LINES, SAMPLES], rfFrame({ log10Alpha: 0.5, k: 0.4 }, SAMPLES, LINES))
  const recording = await openRecording({ path, signal: 'rf' }, job.signal)
  const window = { samples: 128, lines: 32 }
  const runs: { map: SpeckleMap; wallS: number; cpuS: number }[] = []
  for (let run = 0; run < RUNS; run++) {
    const [start, before] = [performance.now(), process.cpuUsage()]
    const map = await mapFrame(detectFrame(recording, 0), { window }, model, job)
    const { user, system } = process.cpuUsage(before)
    runs.push({ map, wallS: (performance.now() - start) / 1000, cpuS: (user + system) / 1e6 })
  }
  const report = (name: string, times: readonly { wallS: number; cpuS: number }[]): number => {
    const [wallS, cpuS] = [median(times.map((time) => time.wallS)), median(times.map((time) => time.cpuS))]
    console.log(`${name}: median ${wallS.toFixed(2)} s (${cpuS.toFixed(2)} s of CPU)`)
    return wallS
  }
  const [{ map }] = runs
  const ours = report(`RF in memory to ${map.rows * map.columns} windows of 128 × 32`, runs)
  for (const options of [['--window', '128x32'], []]) {
    const command = ['speckle', 'map', path, '--signal', 'rf', '--out', join(scratch, 'maps'), ...options]
    const measured = runs.map(() => measureCli(...command))
    if (measured[0].status !== 0) throw new Error(measured[0].stderr)
    report(`The whole command, with its files and report, ${options.join(' ') || 'automatic window'}`, measured)
  }
  if (!python) return

  const setUp = join(scratch, 'set-up.json')
  const weights = mapValues(model.weights, ({ shape, values }) => ({ shape, values: [...values] }))
  const answers = { independent: [...map.independent], log10Alpha: [...map.predictions.log10Alpha.value] }
  writeFileSync(setUp, JSON.stringify({ ...model.card, weights, window, step: map.step, ...answers }))
  for (const method of ['stacked-windows', 'strided-means', 'running-sums']) {
    const script = join(import.meta.dirname, 'peers', 'speckle_numpy.py')
    const { times, difference } = JSON.parse(execFileSync(python, [script, path, setUp, method], { encoding: 'utf8' }))
    const peer = report(`NumPy by ${method}, given our effective counts and with no gain correction`, times)
    console.log(
      `  ours is ${(peer / ours).toFixed(1)} times as fast; the maps differ by a median of ${difference.toFixed(3)}`,
    )
  }
}

if (part !== 'speed') await accuracy()
if (part !== 'accuracy') {
  const scratch = mkdtempSync(join(tmpdir(), 'shiftscope-speckle-'))
  await speed(scratch).finally(() => rmSync(scratch, { recursive: true, force: true }))
}
