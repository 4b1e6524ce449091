// tsx bench/live.ts latency [SWEEPS]   from a full-size sweep's last byte to its verdict, while a tool streams. The goal is 2 s.
// tsx bench/live.ts soak [SWEEPS]      small sweeps among disconnections and damage. All must be saved, with memory flat.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { max, median } from 'simple-statistics'
import { translation } from '../src/core/geometry/affine.ts'
import { gridCentre } from '../src/core/geometry/grid.ts'
import { resample } from '../src/core/geometry/resample.ts'
import { IDENTITY_TRANSFORM } from '../src/core/geometry/transform.ts'
import { add, type Vec3 } from '../src/core/geometry/vec3.ts'
import type { Volume } from '../src/core/geometry/volume.ts'
import { seededRandom } from '../src/core/numeric/random.ts'
import { centredGrid } from '../src/core/simulation/grids.ts'
import { simulateCase } from '../src/core/simulation/simulate-case.ts'
import { findCases } from '../src/engine/cases/find-cases.ts'
import { createJob } from '../src/engine/compute/create-job.ts'
import { sha256 } from '../src/engine/files/hash-file.ts'
import { readVolume } from '../src/engine/formats/read-volume.ts'
import { writeVolume } from '../src/engine/formats/write-volume.ts'
import { imageMessage, type ImageEncoding } from '../src/engine/openigtlink/image.ts'
import { formatMessage } from '../src/engine/openigtlink/message.ts'
import { transformMessage } from '../src/engine/openigtlink/small-messages.ts'
import { dial, startLive, until, write } from '../test/live-process.ts'

const [mode = 'latency', count] = process.argv.slice(2)
const folder = mkdtempSync(join(tmpdir(), 'shiftscope-'))
const out = join(folder, 'out')
const job = createJob()

const PROFILE = { version: 1, roles: { tool: { device: 'Stylus', direction: 'tool-to-frame', frame: 'patient' } } }
const REPORT_USAGE = `import { isMainThread } from 'node:worker_threads'
if (isMainThread) setInterval(() => {
  const { user, system } = process.cpuUsage()
  console.log(JSON.stringify({ cpuS: (user + system) / 1e6, rssMb: process.memoryUsage.rss() / 1e6 }))
}, 50).unref()`

const pose = (tip: Vec3): Buffer => formatMessage(transformMessage('Stylus', translation(tip)))
const image = (volume: Volume, encoding?: ImageEncoding): Buffer => formatMessage(imageMessage('US', volume, encoding))
const list = (values: number[], digits: number): string => values.map((value) => value.toFixed(digits)).join(', ')

async function start(mri: Volume, tip: Vec3): Promise<ReturnType<typeof startLive>> {
  await writeVolume(join(folder, 'mri.nii'), mri)
  writeFileSync(join(folder, 'profile.json'), JSON.stringify(PROFILE))
  const args = [
    '--mri',
    join(folder, 'mri.nii'),
    '--profile',
    join(folder, 'profile.json'),
    '--listen',
    '0',
    '--out',
    out,
  ]
  const live = startLive([...args, '--events'], [`--import=data:text/javascript,${encodeURIComponent(REPORT_USAGE)}`])
  process.once('exit', () => void live.stop())
  const tracker = await dial(await live.port())
  setInterval(() => tracker.write(pose(add(tip, [Math.sin(performance.now() / 1000), 0, 0]))), 1000 / 60).unref()
  return live
}

async function latency(sweeps: number): Promise<boolean> {
  const { mri, us } = await simulateCase({ fullSize: true }, job)
  const bytes = image(us)
  const live = await start(mri, gridCentre(us))
  const socket = await dial(await live.port())
  const usage = (): { cpuS: number; rssMb: number } => live.lines.findLast(({ cpuS }) => cpuS)
  const rows: Record<'sendS' | 'wallS' | 'cpuS' | 'rssMb', number>[] = []
  for (let id = 1; id <= sweeps; id++) {
    const began = performance.now()
    await write(socket, bytes)
    const [sent, before] = [performance.now(), usage()]
    const { at, verdict } = await live.line(({ sweep }) => sweep === id)
    if (!verdict) throw new Error(`Sweep ${id} had no verdict.`)
    const after = await until(() => live.lines.find((line) => line.cpuS && line.at > at))
    // A surgeon takes longer than this between sweeps, and the last one's report is written meanwhile.
    await setTimeout(4000)
    rows.push({
      sendS: (sent - began) / 1000,
      wallS: (at - sent) / 1000,
      cpuS: after.cpuS - before.cpuS,
      rssMb: usage().rssMb,
    })
  }
  await live.stop()
  const readings = live.lines.filter(({ tool }) => tool?.tracked).map(({ at }) => at)
  const gaps = readings.slice(1).map((at, n) => at - readings[n])
  const column = (name: keyof (typeof rows)[number]): number[] => rows.map((row) => row[name])
  console.log(
    `${sweeps} sweeps of ${us.size.join('×')}, ${(bytes.length / 1e6).toFixed(0)} MB each, on ${job.compute.threads} threads`,
  )
  console.log(`Sending, s: ${list(column('sendS'), 2)}`)
  console.log(`Last byte to verdict, s: ${list(column('wallS'), 2)} (CPU: ${list(column('cpuS'), 2)})`)
  console.log(`Between tool readings, ms: median ${median(gaps).toFixed(0)}, longest ${max(gaps).toFixed(0)}`)
  console.log(`Memory after each, MB: ${list(column('rssMb'), 0)}`)
  return max(column('wallS')) <= 2
}

async function soak(sweeps: number): Promise<boolean> {
  const whole = await simulateCase({}, job)
  const centre = gridCentre(whole.us)
  const us = await resample(whole.us, centredGrid([64, 64, 64], 0.6, translation(centre)), IDENTITY_TRANSFORM, job)
  const live = await start(whole.mri, centre)
  const [port, random, intact] = [await live.port(), seededRandom('soak'), image(us)]
  const faults: [bytes: Buffer, endsConnection: boolean][] = [
    [Buffer.from(intact).fill(7, 5000, 5001), false],
    [Buffer.concat(Array.from({ length: 5000 }, () => pose(centre))), false],
    [formatMessage({ type: 'POLYDATA', device: 'Model', content: intact }), false],
    [image({ ...us, size: [64, 64, 1] }), false],
    [Buffer.from(intact.subarray(0, 58)).fill(255, 42, 50), true],
    [intact.subarray(0, intact.length / 2), true],
    [intact.subarray(1000, 9000), true],
  ]
  const [hashes, memory]: [string[], number[]] = [[], []]
  let [socket, disconnections] = [await dial(port), 0]
  for (let id = 1; id <= sweeps; id++) {
    const [fault, endsConnection] = faults[random.index(faults.length)]
    await write(socket, fault)
    if (endsConnection) {
      socket.end()
      await until(() => socket.closed)
      socket = await dial(port)
      disconnections++
    }
    if (id % 25 === 0) (await dial(port)).unref().write(intact.subarray(0, 20))
    us.voxels[0] = id
    hashes.push(sha256(us.voxels))
    const halves = [32, 0].map((k) => image(us, { block: { offset: [0, 0, k], size: [64, 64, 32] } }))
    await write(socket, id % 3 === 0 ? Buffer.concat(halves) : image(us, { bigEndian: id % 2 === 0 }))
    if (endsConnection || id === sweeps || random.uniform() < 0.3) await live.line(({ sweep }) => sweep === id)
    memory.push(live.lines.findLast(({ rssMb }) => rssMb).rssMb)
  }
  const status = await live.stop()
  const saved = new Set<string>()
  for (const { path } of (await findCases(out)).cases[0].sweeps)
    saved.add(sha256((await readVolume(path)).volume.voxels))
  const found = hashes.filter((hash) => saved.has(hash)).length
  const [verdicts, superseded] = ['verdict', 'superseded'].map((key) => live.lines.filter((line) => line[key]).length)
  const fifths = [0, 1, 2, 3, 4].map((n) => median(memory.slice((n * sweeps) / 5, ((n + 1) * sweeps) / 5)))
  console.log(`${sweeps} good sweeps, each after a fault, with ${disconnections} disconnections`)
  console.log(
    `${found} saved bit for bit, and ${saved.size - found} others; ${verdicts} verdicts, ${superseded} superseded; exit ${status}`,
  )
  console.log(`Median memory in each fifth of the run, MB: ${list(fifths, 0)}`)
  const isComplete = found === sweeps && saved.size === sweeps && verdicts + superseded === sweeps
  return status === 0 && isComplete && fifths[4] < 1.1 * fifths[1]
}

try {
  const met = await (mode === 'soak' ? soak(Number(count ?? 200)) : latency(Number(count ?? 5)))
  console.log(met ? 'The goal is met.' : 'The goal is NOT met.')
  process.exitCode = met ? 0 : 1
} finally {
  rmSync(folder, { recursive: true, force: true })
}
