import { execFileSync } from 'node:child_process'
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { applyToPoint, chain } from '../../src/core/geometry/affine.ts'
import { fitRigid } from '../../src/core/geometry/rigid-fit.ts'
import { chainTransforms, invertTransform } from '../../src/core/geometry/transform.ts'
import { centroid, cross, dot, length, scale, subtract } from '../../src/core/geometry/vec3.ts'
import type { Job } from '../../src/core/job/job.ts'
import { seededRandom } from '../../src/core/numeric/random.ts'
import { estimateError } from '../../src/engine/assess/estimate-error.ts'
import { loadCase } from '../../src/engine/cases/load-case.ts'
import { bumpTransform, cropAtRandom, moved, randomMotion, repaint, thickSlices } from './alter.ts'
import { REAL_PAIRS } from './data.ts'
import { repeats, type Trial, type TrialOptions } from './trial.ts'

const CLI = join(import.meta.dirname, '../../out/node/cli.js')

export async function* acquiredTrials(_: TrialOptions, job: Job): AsyncGenerator<Trial> {
  for (const { patient, files } of REAL_PAIRS)
    yield { ...(await loadCase(files, job)), condition: 'as acquired', patient }
}

/** The MRI is first put right by its landmarks, so that the motion is the total error. */
export async function* movedTrials(options: TrialOptions, job: Job): AsyncGenerator<Trial> {
  for await (const trial of acquiredTrials(options, job)) {
    const points = trial.landmarks.map(({ us }) => us)
    const mriToUs = fitRigid(
      trial.landmarks.map(({ mri }) => mri),
      points,
    )
    for (const repeat of repeats(40, options)) {
      const random = seededRandom(options.seed, 'moved', trial.patient, repeat)
      // Half of the errors are small, since that is where verdicts are hard.
      const reach = repeat % 2 === 0 ? 1 : 0.28
      const motion = chain(
        mriToUs,
        randomMotion(random, centroid(points), random.uniform(0, 25 * reach), random.uniform(0, 20 * reach)),
      )
      const mri = moved(await cropAtRandom(trial.mri, random, job), motion)
      yield {
        ...trial,
        condition: 'moved',
        mri,
        landmarks: trial.landmarks.map((pair) => ({ ...pair, mri: applyToPoint(motion, pair.mri) })),
      }
    }
  }
}

/** Our own correction, made by another process, and any `<pair>-<tool>.tfm` in SHIFTSCOPE_PEER_TRANSFORMS. */
export async function* registeredTrials(_: TrialOptions, job: Job): AsyncGenerator<Trial> {
  const peers = process.env.SHIFTSCOPE_PEER_TRANSFORMS
  for (const { patient, files } of REAL_PAIRS) {
    const out = mkdtempSync(join(tmpdir(), 'shiftscope-'))
    execFileSync(process.execPath, [CLI, 'assess', '--mri', files.mri, '--us', files.us, '--out', out], {
      stdio: 'ignore',
    })
    const own = join(out, 'correction.tfm')
    if (existsSync(own))
      yield { ...(await loadCase({ ...files, transform: own }, job)), condition: 'own correction', patient }
    rmSync(out, { recursive: true })
    for (const name of peers ? readdirSync(peers).filter((file) => file.startsWith(`${patient}-`)) : []) {
      const condition = `registered by ${name.slice(patient.length + 1).replace(/\.\w+$/, '')}`
      yield { ...(await loadCase({ ...files, transform: join(peers!, name) }, job)), condition, patient }
    }
  }
}

/** A bump is added to the product's own correction, so that it is the only error that the images show. */
export async function* bumpedTrials(options: TrialOptions, job: Job): AsyncGenerator<Trial> {
  for await (const trial of acquiredTrials(options, job)) {
    const { correctedUsToMri } = await estimateError(trial, {}, job)
    if (!correctedUsToMri) continue
    for (const repeat of repeats(6, options)) {
      const random = seededRandom(options.seed, 'bump', trial.patient, repeat)
      const centre = centroid([0, 1].map(() => trial.landmarks[random.index(trial.landmarks.length)].us))
      const sizeMm = random.uniform(3, 10)
      const bump = bumpTransform(
        centre,
        scale(random.direction(), sizeMm),
        random.uniform(Math.max(15, 2 * sizeMm), 30),
      )
      const usToMri = chainTransforms(invertTransform(bump), correctedUsToMri)
      yield { ...trial, condition: 'local deformation', usToMri, bump: { centre, sizeMm } }
    }
  }
}

export async function* spoiledTrials(options: TrialOptions, job: Job): AsyncGenerator<Trial> {
  for await (const trial of acquiredTrials(options, job)) {
    const { us, mri } = trial
    const centre = centroid(trial.landmarks.map((pair) => pair.us))
    for (const repeat of repeats(2, options)) {
      const random = seededRandom(options.seed, 'spoiled', trial.patient, repeat)
      const direction = random.direction()
      const along = (ras: typeof centre): number => dot(subtract(ras, centre), direction)
      const offAxis = (ras: typeof centre): number => length(cross(subtract(ras, centre), direction))
      const spoilers: Record<string, () => Partial<Trial>> = {
        shadow: () => ({ us: repaint(us, (value, ras) => (along(ras) > 0 && offAxis(ras) < 9 ? value / 20 : value)) }),
        'gain change': () => ({ us: repaint(us, (value, ras) => value * (along(ras) > 0 ? 1.5 : 0.7)) }),
        'half a sweep': () => ({ us: repaint(us, (value, ras) => (along(ras) > 0 ? 0 : value)) }),
        'MRI slab of 20 mm': () => ({ mri: repaint(mri, (value, ras) => (Math.abs(along(ras)) > 10 ? 0 : value)) }),
        'MRI slices of 4 mm': () => ({ mri: thickSlices(mri, random.index(3), 4) }),
        'bias field': () => ({ mri: repaint(mri, (value, ras) => value * Math.exp(along(ras) / 50)) }),
      }
      for (const [condition, spoil] of Object.entries(spoilers)) yield { ...trial, ...spoil(), condition }
    }
  }
}
