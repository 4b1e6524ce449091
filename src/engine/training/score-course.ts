import { IDENTITY_TRANSFORM } from '../../core/geometry/transform.ts'
import { InputError } from '../../core/job/input-error.ts'
import { checkpoint, partOf, silent, type Job } from '../../core/job/job.ts'
import type { Tensors } from '../../core/networks/network.ts'
import type { SweepSettings } from '../../core/networks/recipe.ts'
import { scoreExamples } from '../../core/networks/score-examples.ts'
import { randomCrops, type ScoreExample } from '../../core/networks/score-input.ts'
import { seededRandom, type Random } from '../../core/numeric/random.ts'
import { simulatePatient } from '../../core/simulation/simulate-patient.ts'
import { readCaseVolume, type OpenDataset } from '../curation/read-dataset.ts'
import { aboutFile } from '../files/about-file.ts'
import { sha256 } from '../files/hash-file.ts'
import { casesOf, isSpare, type CourseMaker } from './course.ts'
import { findBrains, readBrain } from './find-brains.ts'

export interface ScoreCourseOptions {
  readonly sweeps: SweepSettings
  readonly batchSize: number
  readonly seed: number
  /** A folder of skull-stripped MRIs to simulate patients from. */
  readonly brains?: string
}

const VALIDATION_BATCHES = 20

/** For each brain, the examples of all its patients. */
async function simulatedExamples({ brains, sweeps, seed }: ScoreCourseOptions, job: Job): Promise<ScoreExample[][]> {
  const found = brains ? await findBrains(brains) : []
  const quiet = silent(job)
  const byBrain: ScoreExample[][] = []
  for (const [n, files] of found.entries()) {
    checkpoint(job, 'Simulating patients', n / found.length)
    const contrasts = await readBrain(files)
    const examples: ScoreExample[] = []
    for (let number = 0; number < sweeps.patientsPerBrain; number++) {
      const id = `simulated/${n}/${number}`
      const options = { seed: seededRandom(seed, id).index(2 ** 31), shift: { meanMm: 0 } }
      const patient = await aboutFile((files.t1 ?? files.flair)!, () =>
        simulatePatient(contrasts[number % contrasts.length], options, quiet),
      )
      examples.push(
        ...(await scoreExamples({ id, ...patient }, sweeps.misregistrationsPerPatient, sweeps, seed, quiet)),
      )
    }
    byBrain.push(examples)
  }
  return byBrain
}

/** Makes every example once, for all the folds to share. */
export async function scoreCourses(dataset: OpenDataset, options: ScoreCourseOptions, job: Job): Promise<CourseMaker> {
  const { sweeps, batchSize, seed } = options
  const simulatedShare = options.brains ? 0.6 : 0
  const byBrain = await simulatedExamples(options, partOf(job, 0, simulatedShare))
  const trainingBrains = byBrain.length - Math.round(byBrain.length / 5)
  const byCase = new Map<string, ScoreExample[]>()
  for (const record of casesOf(
    dataset.cases,
    dataset.folds.flatMap(({ train, validation }) => [...train, ...validation]),
  )) {
    checkpoint(partOf(job, simulatedShare, 1), `Misregistering ${record.id}`, byCase.size / dataset.cases.length)
    const [mri, us] = [await readCaseVolume(dataset, record, 'mri'), await readCaseVolume(dataset, record, 'us')]
    const pair = { id: record.id, mri, us, trueUsToMri: IDENTITY_TRANSFORM }
    byCase.set(record.id, await scoreExamples(pair, sweeps.misregistrationsPerCase, sweeps, seed, job))
  }

  /** The pools take equal shares of the batch. */
  const batchFrom = (pools: readonly ScoreExample[][], random: Random): Tensors => {
    const examples = Array.from({ length: batchSize }, (_, n) => pools[n % pools.length]).map(
      (pool) => pool[random.index(pool.length)],
    )
    return randomCrops(examples, sweeps.cropCells, random)
  }
  return (fold) => {
    const real = (patients: readonly string[], keep: (index: number) => boolean = () => true): ScoreExample[] =>
      casesOf(dataset.cases, patients).flatMap(({ id }) => byCase.get(id)!.filter((_, index) => keep(index)))
    const unseen = [real(fold.validation), byBrain.slice(trainingBrains).flat()].filter((pool) => pool.length > 0)
    const validation = unseen.length > 0 ? unseen : [real(fold.train, isSpare)]
    const realTraining = real(fold.train, (index) => unseen.length > 0 || !isSpare(index))
    if (realTraining.length === 0 || validation[0].length === 0) {
      throw new InputError(
        `${dataset.path}: It gives too few sweeps to train and validate on. Add cases, or raise misregistrationsPerCase.`,
      )
    }
    const training = [realTraining, byBrain.slice(0, trainingBrains).flat()].filter((pool) => pool.length > 0)
    const simulation = `${sweeps.patientsPerBrain} simulated patients from each of ${byBrain.length} brains (${byBrain.length - trainingBrains} of them for validation), each under ${sweeps.misregistrationsPerPatient} misregistrations`
    return {
      stepsPerEpoch: sweeps.stepsPerEpoch,
      identity: [
        sweeps,
        fold,
        sha256(
          [...training, ...validation]
            .flat()
            .map(({ features }) => sha256(features))
            .join(),
        ),
      ],
      rangeMm: sweeps.maxShiftMm,
      data: [
        `${sweeps.misregistrationsPerCase} misregistrations of each real case`,
        ...(byBrain.length > 0 ? [simulation] : []),
      ],
      trainingBatch: (_, random) => batchFrom(training, random),
      *validationBatches(random) {
        for (let n = 0; n < VALIDATION_BATCHES; n++) yield batchFrom(validation, random)
      },
    }
  }
}
