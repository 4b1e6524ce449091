import { applyToPoint, chain, translation } from '../../src/core/geometry/affine.ts'
import { gridCentre, rasOfIndex, voxelCount } from '../../src/core/geometry/grid.ts'
import { IDENTITY_TRANSFORM } from '../../src/core/geometry/transform.ts'
import { scale, subtract, type Vec3 } from '../../src/core/geometry/vec3.ts'
import type { Volume } from '../../src/core/geometry/volume.ts'
import type { Job } from '../../src/core/job/job.ts'
import { seededRandom, type Random } from '../../src/core/numeric/random.ts'
import { mirrored, moved, randomMotion, repaint } from './alter.ts'
import { REAL_PAIRS, realBrains, realSweeps, volumeAt } from './data.ts'
import { acquiredTrials } from './real-trials.ts'
import { repeats, type Trial, type TrialOptions } from './trial.ts'

function pointInside(volume: Volume, random: Random): Vec3 {
  for (;;) {
    const index = random.index(voxelCount(volume))
    if (volume.voxels[index] > 0) return rasOfIndex(volume, index)
  }
}

/** Every real sweep, under each other patient's RESECT MRI and under a random place of each whole brain. */
export async function* strangerTrials(options: TrialOptions): AsyncGenerator<Trial> {
  const sweeps = await Promise.all(
    realSweeps().map(async ({ caseName, path }) => ({ caseName, us: await volumeAt(path) })),
  )
  function* overSweeps(mri: Volume, name: string, place: (random: Random) => Vec3): Generator<Trial> {
    for (const { caseName, us } of sweeps) {
      const random = seededRandom(options.seed, 'stranger', name, caseName)
      if (name.startsWith(`${caseName} `) || random.uniform() > options.effort) continue
      const motion = chain(
        translation(subtract(gridCentre(us), place(random))),
        randomMotion(random, gridCentre(us), 0, random.uniform(0, 20)),
      )
      yield {
        condition: 'another patient',
        patient: 'all',
        mri: moved(mri, motion),
        us,
        usToMri: IDENTITY_TRANSFORM,
        landmarks: [],
      }
    }
  }
  for (const { caseName, patient, files } of REAL_PAIRS) {
    const mri = await volumeAt(files.mri)
    yield* overSweeps(mri, `${caseName} ${patient}`, () => gridCentre(mri))
  }
  for await (const { name, mri } of realBrains(options))
    yield* overSweeps(mri, name, (random) => pointInside(mri, random))
}

export async function* brokenTrials(options: TrialOptions, job: Job): AsyncGenerator<Trial> {
  for await (const trial of acquiredTrials(options, job)) {
    const { mri, us } = trial
    for (const repeat of repeats(3, options)) {
      const random = seededRandom(options.seed, 'broken', trial.patient, repeat)
      yield { ...trial, condition: 'mirrored MRI', mri: mirrored(mri, repeat % 3), landmarks: [] }
      const noisy =
        repeat % 2 === 0
          ? { mri: repaint(mri, () => random.uniform(1, 100)) }
          : { us: repaint(us, () => random.uniform(1, 100)) }
      yield { ...trial, ...noisy, condition: 'noise', landmarks: [] }
      const far = translation(scale(random.direction(), 40))
      const landmarks = trial.landmarks.map((pair) => ({ ...pair, mri: applyToPoint(far, pair.mri) }))
      yield { ...trial, condition: 'shift of 40 mm', mri: moved(mri, far), landmarks }
    }
  }
}
