import { sharedArray } from '../compute/compute.ts'
import { translation } from '../geometry/affine.ts'
import { gridCorners, voxelCount, type Grid } from '../geometry/grid.ts'
import type { Vec3 } from '../geometry/vec3.ts'
import type { Volume } from '../geometry/volume.ts'
import { checkpoint, partOf, type Job } from '../job/job.ts'
import { seededRandom } from '../numeric/random.ts'
import { centredGrid, gridHolding } from './grids.ts'
import { SHAPE_COUNT, type HeadPlan } from './head/anatomy.ts'
import { planHead } from './head/head-plan.ts'
import { headAcousticsTask, headMriTask, headShapesTask } from './head/head.task.ts'
import { emptyLayers, type Layers } from './layers.ts'
import { noiseKey } from './noise.ts'
import type { ShiftOptions } from './sweep/brain-shift.ts'
import { DEMO_SCANNER } from './sweep/scanner.ts'
import { simulateSweep, type SimulatedSweep, type SweepPlan } from './sweep/simulate-sweep.ts'

export const DEFAULT_DEMO_SEED = 1

export interface CaseOptions {
  readonly seed?: number
  /** The sizes of RESECT's own files, for benchmarks. The patient is the same. */
  readonly fullSize?: boolean
  readonly shift?: ShiftOptions
}

export interface SimulatedCase extends SimulatedSweep {
  /** FLAIR. */
  readonly mri: Volume
  readonly t1: Volume
}

interface Resolution {
  readonly mri: Grid
  readonly us: { readonly spacingMm: number; readonly acousticsSpacingMm: number; readonly size?: Vec3 }
}

const HEAD_POSE = translation([0, -10, 6])
const QUICK: Resolution = {
  mri: centredGrid([150, 196, 156], 1.2, HEAD_POSE),
  us: { spacingMm: 0.5, acousticsSpacingMm: 0.75 },
}
const FULL_SIZE: Resolution = {
  mri: centredGrid([256, 256, 192], 1, HEAD_POSE),
  us: { spacingMm: 0.21, acousticsSpacingMm: 0.45, size: [337, 303, 293] },
}
const SHAPE_SPACING_MM = 2.5

export interface SimulatedHead extends Pick<SimulatedCase, 'mri' | 't1'> {
  readonly tumour: HeadPlan['tumour']
  readonly sweep: (state: Pick<SweepPlan, 'shift' | 'cavity'>, job: Job) => Promise<SimulatedSweep>
}

/** A synthetic head with a tumour, and a sweep over it after a known brain shift. */
export async function simulateCase(options: CaseOptions, job: Job): Promise<SimulatedCase> {
  const { mri, t1, sweep } = await simulateHead(options, partOf(job, 0, 0.55))
  return { ...(await sweep({ shift: options.shift ?? {} }, partOf(job, 0.55, 1))), mri, t1 }
}

/** A head that can be swept any number of times. */
export async function simulateHead(options: Omit<CaseOptions, 'shift'>, job: Job): Promise<SimulatedHead> {
  const { seed = DEFAULT_DEMO_SEED } = options
  const { mri: grid, us } = options.fullSize ? FULL_SIZE : QUICK
  const random = seededRandom(seed, 'head')
  const plan = planHead(random)

  checkpoint(job, 'Simulating a head', 0)
  const shapes = emptyLayers(gridHolding(gridCorners(grid), SHAPE_SPACING_MM, 0), SHAPE_COUNT)
  await job.compute.forEach(headShapesTask, shapes.size[2], { plan, shapes }, job.signal)
  const head = { lattice: plan.lattice, shapes }

  checkpoint(job, 'Simulating the MRI', 0.35)
  const [flair, t1] = [sharedArray(Uint8Array, voxelCount(grid)), sharedArray(Uint8Array, voxelCount(grid))]
  await job.compute.forEach(headMriTask, grid.size[2], { ...head, grid, flair, t1, key: noiseKey(random) }, job.signal)

  const acousticsOn = async (region: Grid): Promise<Layers> => {
    const acoustics = emptyLayers(region, 3)
    await job.compute.forEach(headAcousticsTask, region.size[2], { ...head, acoustics }, job.signal)
    return acoustics
  }
  const scan = { ...us, seed, craniotomy: plan.craniotomy, scanner: DEMO_SCANNER, acousticsOn }
  return {
    mri: { ...grid, voxels: flair },
    t1: { ...grid, voxels: t1 },
    tumour: plan.tumour,
    sweep: (state, part) =>
      simulateSweep({ ...scan, ...state, travel: [0, 1, 0], gridTurn: [0.04, -0.05, 0.03] }, part),
  }
}
