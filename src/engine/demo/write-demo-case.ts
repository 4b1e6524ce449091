import { join } from 'node:path'
import { extent, mean } from 'simple-statistics'
import type { CaseFiles } from '../../core/cases/case-files.ts'
import { SYNTHETIC_LABEL } from '../../core/cases/loaded-case.ts'
import { checkpoint, partOf, type Job } from '../../core/job/job.ts'
import { DEFAULT_DEMO_SEED, simulateCase, type CaseOptions } from '../../core/simulation/simulate-case.ts'
import { trueErrors } from '../../core/simulation/true-errors.ts'
import { writeLandmarks } from '../formats/write-landmarks.ts'
import { writeTransform } from '../formats/write-transform.ts'
import { writeVolume } from '../formats/write-volume.ts'

interface DemoPaths {
  readonly folder: string
  readonly flair: string
  readonly t1: string
  readonly us: string
  readonly landmarks: string
  /** The exact `usToMri`. */
  readonly truth: string
}

/** RESECT's layout of one case, under a name that says what it is. */
function demoPaths(folder: string, seed: number): DemoPaths {
  const name = `Synthetic${seed}`
  const path = (kind: string, ending: string): string => join(folder, name, kind, `${name}-${ending}`)
  return {
    folder: join(folder, name),
    flair: path('MRI', 'FLAIR.nii.gz'),
    t1: path('MRI', 'T1.nii.gz'),
    us: path('US', 'US-before.nii.gz'),
    landmarks: path('Landmarks', 'MRI-beforeUS.tag'),
    truth: path('Truth', 'true-us-to-mri.tfm'),
  }
}

export interface Demo {
  readonly seed: number
  readonly folder: string
  readonly files: CaseFiles
  /** The error over the sweep as acquired, and the file of the exact `usToMri`. */
  readonly truth: {
    readonly meanErrorMm: number
    readonly rangeMm: readonly [number, number]
    readonly transform: string
  }
}

/** Simulates a case into a folder of its own inside `folder`, and gives the files to open. */
export async function writeDemoCase(folder: string, options: CaseOptions, job: Job): Promise<CaseFiles> {
  return (await writeDemo(folder, options, job)).files
}

export async function writeDemo(folder: string, options: CaseOptions, job: Job): Promise<Demo> {
  const { seed = DEFAULT_DEMO_SEED } = options
  const paths = demoPaths(folder, seed)
  const simulated = await simulateCase(options, partOf(job, 0, 0.85))
  checkpoint(job, 'Writing the synthetic case', 0.85)
  const label = { description: `${SYNTHETIC_LABEL}. Shiftscope demo, seed ${seed}` }
  await Promise.all([
    writeVolume(paths.flair, simulated.mri, label),
    writeVolume(paths.t1, simulated.t1, label),
    writeVolume(paths.us, simulated.us, label),
    writeLandmarks(paths.landmarks, simulated.landmarks, label),
    writeTransform(paths.truth, simulated.trueUsToMri, label),
  ])
  const errors = trueErrors(simulated)
  return {
    seed,
    folder: paths.folder,
    files: { mri: paths.flair, us: paths.us, landmarks: paths.landmarks },
    truth: { meanErrorMm: mean(errors), rangeMm: extent(errors), transform: paths.truth },
  }
}
