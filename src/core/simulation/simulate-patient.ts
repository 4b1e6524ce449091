import { gridAround, gridCorners } from '../geometry/grid.ts'
import { resample } from '../geometry/resample.ts'
import { IDENTITY_TRANSFORM } from '../geometry/transform.ts'
import { add, centroid, scale } from '../geometry/vec3.ts'
import type { Volume } from '../geometry/volume.ts'
import { checkpoint, partOf, type Job } from '../job/job.ts'
import { seededRandom, type Random } from '../numeric/random.ts'
import { noiseKey, noiseLattice } from './noise.ts'
import { chooseCraniotomy } from './patient/choose-craniotomy.ts'
import { deriveAcoustics } from './patient/derive-acoustics.ts'
import { addSkullTask } from './patient/patient.task.ts'
import { brainLevel, coarsely, occupiedPoints, surveyBrain } from './patient/survey-brain.ts'
import type { ShiftOptions } from './sweep/brain-shift.ts'
import { randomScanner, type Scanner } from './sweep/scanner.ts'
import { simulateSweep, type SimulatedSweep } from './sweep/simulate-sweep.ts'

/** Skull-stripped images of one brain, in one frame, on any grids. */
export interface Brain {
  /** What the patient's MRI will be. */
  readonly mri: Volume
  /** A sharp T1 or FLAIR, from which the echoes are derived. It may be `mri` itself. */
  readonly anatomy: Volume
  /** Labels as in BraTS: 1 necrosis, 2 oedema, anything else solid tumour. */
  readonly tumour?: Volume
}

export interface PatientOptions {
  /** Chooses the craniotomy, the probe, the look of the sweep and the directions of the shift. */
  readonly seed: number
  readonly shift?: ShiftOptions
  /** Of the ultrasound: 0.5 unless given. */
  readonly spacingMm?: number
  /** Cuts a resection of this radius under the probe, which the MRI lacks. */
  readonly cavityRadiusMm?: number
  /** Wraps the MRI in a synthetic skull and scalp. */
  readonly skull?: boolean
  /** Replaces any of the randomly drawn settings. */
  readonly scanner?: Partial<Scanner>
}

export interface SimulatedPatient extends SimulatedSweep {
  readonly mri: Volume
}

const ACOUSTICS_SPACING_MM = 0.8
const LARGEST_GRID_TURN = 0.6

/** A sweep simulated from a real MRI, with an exactly known misregistration. */
export async function simulatePatient(brain: Brain, options: PatientOptions, job: Job): Promise<SimulatedPatient> {
  const { seed, shift = {}, spacingMm = 0.5, cavityRadiusMm } = options
  const random = seededRandom(seed, 'patient')
  checkpoint(job, 'Choosing a craniotomy', 0)
  const { anatomy, tumour } = brain
  const survey = await surveyBrain(anatomy, job)
  const targets = tumour ? occupiedPoints(await coarsely(tumour, job)) : []
  const target = targets.length > 0 ? centroid([0, 1].map(() => targets[random.index(targets.length)])) : null
  const craniotomy = chooseCraniotomy(survey, target, random)
  const sweep = await simulateSweep(
    {
      seed,
      shift,
      spacingMm,
      craniotomy,
      travel: random.direction(),
      scanner: { ...randomScanner(random), ...options.scanner },
      gridTurn: scale(random.direction(), random.uniform(0, LARGEST_GRID_TURN)),
      cavity: cavityRadiusMm
        ? { centre: add(craniotomy.surface, scale(craniotomy.inward, cavityRadiusMm + 9)), radiusMm: cavityRadiusMm }
        : undefined,
      acousticsSpacingMm: ACOUSTICS_SPACING_MM,
      acousticsOn: (grid) => deriveAcoustics({ ...brain, depth: survey.depth }, grid, random, job),
    },
    partOf(job, 0.2, 0.9),
  )
  return { ...sweep, mri: options.skull ? await withSkull(brain.mri, survey.depth, random, job) : brain.mri }
}

async function withSkull(mri: Volume, depth: Volume<Float32Array>, random: Random, job: Job): Promise<Volume> {
  checkpoint(job, 'Adding a skull', 0.9)
  const head = await resample(mri, gridAround(gridCorners(depth), mri.voxelToRas), IDENTITY_TRANSFORM, job, 'nearest')
  const look = { weighting: random.uniform(), lattice: noiseLattice(random), key: noiseKey(random) }
  await job.compute.forEach(addSkullTask, head.size[2], { head, depth, level: brainLevel(mri), ...look }, job.signal)
  return head
}
