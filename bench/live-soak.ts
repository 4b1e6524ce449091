// tsx bench/live-soak.ts [SWEEPS]: small sweeps among disconnections and damage. All must be saved, with memory flat.
import { join } from 'node:path'
import { median } from 'simple-statistics'
import { translation } from '../src/core/geometry/affine.ts'
import { gridCentre } from '../src/core/geometry/grid.ts'
import { resample } from '../src/core/geometry/resample.ts'
import { IDENTITY_TRANSFORM } from '../src/core/geometry/transform.ts'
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
import { dial, until, write } from '../test/live-process.ts'
import { freshFolder } from './speed/inputs.ts'
import { poseBytes, startWithTool } from './speed/live.ts'
import { residentMbOf } from './speed/measure.ts'

const [out, mri, job] = [freshFolder(), join(freshFolder(), 'mri.nii'), createJob()]

const image = (volume: Volume, encoding?: ImageEncoding): Buffer => formatMessage(imageMessage('US', volume, encoding))

async function soak(sweeps: number): Promise<boolean> {
  const whole = await simulateCase({}, job)
  const centre = gridCentre(whole.us)
  const us = await resample(whole.us, centredGrid([64, 64, 64], 0.6, translation(centre)), IDENTITY_TRANSFORM, job)
  await writeVolume(mri, whole.mri)
  const live = await startWithTool(mri, centre, out)
  process.once('exit', () => void live.stop())
  const [port, random, intact] = [await live.port(), seededRandom('soak'), image(us)]
  const faults: [bytes: Buffer, endsConnection: boolean][] = [
    [Buffer.from(intact).fill(7, 5000, 5001), false],
    [Buffer.concat(Array.from({ length: 5000 }, () => poseBytes(centre))), false],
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
    memory.push(residentMbOf(live.pid))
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
  console.log(`Median memory in each fifth of the run, MB: ${fifths.map(Math.round).join(', ')}`)
  const isComplete = found === sweeps && saved.size === sweeps && verdicts + superseded === sweeps
  return status === 0 && isComplete && fifths[4] < 1.1 * fifths[1]
}

const met = await soak(Number(process.argv[2] ?? 200))
console.log(met ? 'The goal is met.' : 'The goal is NOT met.')
process.exitCode = met ? 0 : 1
