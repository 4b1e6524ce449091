// From a sweep's last byte to its verdict, on loopback.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { median } from 'simple-statistics'
import { translation } from '../../src/core/geometry/affine.ts'
import { gridCentre } from '../../src/core/geometry/grid.ts'
import { add, type Vec3 } from '../../src/core/geometry/vec3.ts'
import { imageMessage } from '../../src/engine/openigtlink/image.ts'
import { formatMessage } from '../../src/engine/openigtlink/message.ts'
import { transformMessage } from '../../src/engine/openigtlink/small-messages.ts'
import { dial, startLive, write } from '../../test/live-process.ts'
import { volumeAt } from '../accuracy/data.ts'
import { freshFolder, pairOf } from './inputs.ts'
import { combine, cpuSecondsOf, peakMbOf, type Measured } from './measure.ts'
import { cached, type Feature, type Size } from './rows.ts'

const PROFILE = { version: 1, roles: { tool: { device: 'Stylus', direction: 'tool-to-frame', frame: 'patient' } } }
const SWEEPS = { small: 3, full: 3, ten: 1 }
/** A surgeon takes longer than this between sweeps, and the last one's report is written meanwhile. */
const PAUSE_MS = 2000

export const poseBytes = (tip: Vec3): Buffer => formatMessage(transformMessage('Stylus', translation(tip)))

/** Ten times is sent as bytes, since as floats it is beyond the limit of a message. */
export const sweepMessage = cached(async (size: Size) => {
  const us = await volumeAt((await pairOf(size)).us)
  const sent = size === 'ten' ? { ...us, voxels: new Uint8Array(us.voxels) } : us
  return { bytes: formatMessage(imageMessage('US', sent)), centre: gridCentre(us) }
})

/** Starts `shiftscope live` with a tool that moves about a point at 60 Hz. */
export async function startWithTool(mri: string, tip: Vec3, out: string): Promise<ReturnType<typeof startLive>> {
  const profile = join(freshFolder(), 'profile.json')
  writeFileSync(profile, JSON.stringify(PROFILE))
  const live = startLive(['--mri', mri, '--profile', profile, '--listen', '0', '--out', out, '--events'])
  const tracker = await dial(await live.port())
  const move = (): boolean => tracker.write(poseBytes(add(tip, [Math.sin(performance.now() / 1000), 0, 0])))
  const moving = setInterval(move, 1000 / 60)
  tracker.once('close', () => clearInterval(moving))
  return live
}

async function latency(size: Size): Promise<Measured> {
  const { bytes, centre } = await sweepMessage(size)
  const live = await startWithTool((await pairOf(size)).mri, centre, freshFolder())
  try {
    const socket = await dial(await live.port())
    const runs: Measured[] = []
    for (let id = 1; id <= SWEEPS[size]; id++) {
      await write(socket, bytes)
      const [sent, cpuBefore] = [performance.now(), cpuSecondsOf(live.pid)]
      const { at, verdict } = await live.line(({ sweep }) => sweep === id)
      if (!verdict) throw new Error(`Sweep ${id} had no verdict.`)
      const cpuS = cpuSecondsOf(live.pid) - cpuBefore
      await setTimeout(size === 'small' ? PAUSE_MS / 4 : PAUSE_MS)
      runs.push({ wallS: (at - sent) / 1000, cpuS, peakMb: peakMbOf(live.pid) })
    }
    return combine(runs, median)
  } finally {
    await live.stop()
  }
}

export const LIVE_ROWS: Feature[] = [
  {
    topic: 'live',
    work: 'Last byte to verdict, with a tool at 60 Hz',
    through: 'OpenIGTLink',
    goal: '2 s',
    measure: latency,
  },
]
