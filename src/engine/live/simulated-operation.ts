import { setTimeout } from 'node:timers/promises'
import { chain, invertAffine, rotation, translation } from '../../core/geometry/affine.ts'
import { add, type Vec3 } from '../../core/geometry/vec3.ts'
import { checkpoint, partOf, type Job } from '../../core/job/job.ts'
import { LOOPBACK, profileSchema } from '../../core/live/profile.ts'
import { STAGE_DEVICE } from '../../core/live/roles.ts'
import { simulateOperation } from '../../core/simulation/simulate-operation.ts'
import { imageMessage } from '../openigtlink/image.ts'
import { Link } from '../openigtlink/link.ts'
import { stringMessage, transformMessage } from '../openigtlink/small-messages.ts'
import type { Performance, PerformanceOptions } from './replay.ts'
import type { Emit } from './session-events.ts'
import { Theatre } from './theatre.ts'

const TRACKING_HZ = 60
const POLL_MS = 50
/** The reference on the head clamp is nowhere near the MRI's origin. */
const MRI_TO_PATIENT = chain(rotation([0.2, -0.1, 0.3]), translation([-40, 25, 60]))

const PROFILE = profileSchema.parse({
  version: 1,
  connection: { mode: 'listen', port: 0 },
  headerVersion: 2,
  roles: {
    sweep: { device: 'Sweep' },
    registration: { device: 'ReferenceToRas', direction: 'us-to-mri' },
    tool: { device: 'StylusTipToRas', direction: 'tool-to-frame', frame: 'mri' },
  },
})

/** The surgeon's pointer circles the tumour. */
function tipAt(centre: Vec3, seconds: number): Vec3 {
  return add(centre, [12 * Math.cos(0.5 * seconds), 12 * Math.sin(0.5 * seconds), 6 * Math.sin(0.23 * seconds) - 6])
}

/** A session with a stand-in for the navigation system, which speaks real OpenIGTLink to it on loopback. */
export async function openSimulatedOperation(
  options: PerformanceOptions & { readonly seed?: number; readonly fullSize?: boolean },
  job: Job,
  emit: Emit,
): Promise<Performance> {
  const { mri, tumourCentre, sweeps } = await simulateOperation(options, partOf(job, 0, 0.9))
  checkpoint(job, 'Preparing the MRI', 0.9)
  const image = { name: 'Synthetic FLAIR', volume: mri, synthetic: true }
  const theatre = await Theatre.open({ ...options, profile: PROFILE, mri: image }, job, emit)
  const { signal } = job
  const until = async (isDone: () => unknown): Promise<void> => {
    while (!isDone()) await setTimeout(POLL_MS, null, { signal })
  }

  async function play(pauseMs: number): Promise<void> {
    const navigation = new Link({ headerVersion: 2, onReceived: () => {} })
    navigation.connect(LOOPBACK, theatre.port!)
    const tracker = setInterval(() => {
      navigation.broadcast([
        transformMessage('ReferenceToRas', invertAffine(MRI_TO_PATIENT)),
        transformMessage('StylusTipToRas', translation(tipAt(tumourCentre, performance.now() / 1000))),
      ])
    }, 1000 / TRACKING_HZ)
    try {
      await until(() => theatre.session.inputs.registration)
      for (const { stage, us } of sweeps) {
        await setTimeout(pauseMs, null, { signal })
        const previous = theatre.session.inputs.sweep
        const inPatient = { ...us, voxelToRas: chain(us.voxelToRas, MRI_TO_PATIENT) }
        navigation.broadcast([stringMessage(STAGE_DEVICE, stage), imageMessage('Sweep', inPatient)])
        await until(() => theatre.session.inputs.sweep !== previous)
        await theatre.session.idle()
      }
      await setTimeout(pauseMs, null, { signal })
    } finally {
      clearInterval(tracker)
      await navigation.close()
    }
  }
  return { theatre, play }
}
