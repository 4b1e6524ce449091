import type { Stage } from '../work/case-work.ts'
import type { Vec3 } from '../geometry/vec3.ts'
import type { Volume } from '../geometry/volume.ts'
import { partOf, type Job } from '../job/job.ts'
import { simulateHead, type CaseOptions } from './simulate-case.ts'

/** The shift grows once the dura is open, and the cavity with it. `resected` is a share of the tumour's radius. */
const COURSE: readonly { stage: Stage; meanMm: number; resected: number }[] = [
  { stage: 'before', meanMm: 0.6, resected: 0 },
  { stage: 'before', meanMm: 1.5, resected: 0 },
  { stage: 'during', meanMm: 3, resected: 0.45 },
  { stage: 'during', meanMm: 5, resected: 0.7 },
  { stage: 'after', meanMm: 7, resected: 1 },
]

export interface SimulatedOperation {
  readonly mri: Volume
  readonly tumourCentre: Vec3
  readonly sweeps: readonly { readonly stage: Stage; readonly us: Volume }[]
}

export async function simulateOperation(options: Omit<CaseOptions, 'shift'>, job: Job): Promise<SimulatedOperation> {
  const part = (n: number): Job => partOf(job, n / (COURSE.length + 1), (n + 1) / (COURSE.length + 1))
  const { mri, tumour, sweep } = await simulateHead(options, part(0))
  const sweeps = []
  for (const [n, { stage, meanMm, resected }] of COURSE.entries()) {
    const cavity =
      resected > 0 ? { centre: tumour.centre, radiusMm: resected * Math.max(...tumour.radiiMm) } : undefined
    sweeps.push({ stage, us: (await sweep({ shift: { meanMm }, cavity }, part(n + 1))).us })
  }
  return { mri, tumourCentre: tumour.centre, sweeps }
}
