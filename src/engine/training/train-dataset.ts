import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import type { Fold } from '../../core/curation/dataset.ts'
import { InputError } from '../../core/job/input-error.ts'
import { checkpoint, labelled, partOf, silent, type Job } from '../../core/job/job.ts'
import type { ErrorCard } from '../../core/networks/error-card.ts'
import { MODEL_CARD_VERSION } from '../../core/networks/model-card.ts'
import type { TrainingRecipe } from '../../core/networks/recipe.ts'
import { folderNames } from '../curation/layout.ts'
import { readDataset, type OpenDataset } from '../curation/read-dataset.ts'
import { answerView } from '../evaluation/answer-view.ts'
import { requireNetworkPatches, simulatedScenes } from '../evaluation/scenes.ts'
import { aboutFile } from '../files/about-file.ts'
import { FOLDS_FOLDER, MODEL_FILE, withRunner } from '../networks/error-model.ts'
import { loadTensorFlow } from '../networks/load-tensorflow.ts'
import { writeModel } from '../networks/model-file.ts'
import type { Model } from '../networks/onnx-model.ts'
import { calibrateInRange, measuredAccuracy, provenance, withIntervals, type PatchOutcome } from './card-parts.ts'
import { casesOf, errorProblem, type Course, type CourseMaker } from './course.ts'
import { fit } from './fit.ts'
import { patchCourses, type PatchChoice } from './patch-course.ts'
import { scoreCourses } from './score-course.ts'

export interface TrainOptions {
  readonly recipe: TrainingRecipe
  readonly seed: number
  readonly brains?: string
  /** For the card: how it was run, and who is owed credit besides the makers of known data sets. */
  readonly command: string
  readonly credit?: readonly string[]
  /** Raw patches of this kind alone are trained on. */
  readonly only?: PatchChoice
  /** Leaves out the model of all patients that follows several folds. */
  readonly foldsOnly?: boolean
}

export interface TrainedModel {
  readonly path: string
  readonly card: ErrorCard
}

interface Trained {
  readonly fold: Fold
  readonly folder: string
  readonly course: Course
  readonly model: Model
  readonly tested: PatchOutcome[]
}

async function outcomesOn(
  dataset: OpenDataset,
  patients: readonly string[],
  model: Model,
  recipe: TrainingRecipe,
  job: Job,
): Promise<PatchOutcome[]> {
  const quiet = silent(job)
  const { result } = await withRunner(model, { config: recipe.network }, job, async (runner) => {
    const outcomes: PatchOutcome[] = []
    for (const record of casesOf(dataset.cases, patients)) {
      checkpoint(job, `Measuring the model on ${record.id}`, 1)
      for (const scene of simulatedScenes(dataset, record, quiet)) {
        const { answers } = await answerView(runner, scene, quiet)
        outcomes.push(...scene.patches.map((patch, n) => ({ ...patch, answer: answers[n] })))
      }
    }
    return outcomes
  })
  return result
}

async function makeCourses(
  dataset: OpenDataset,
  { recipe, seed, brains, only }: TrainOptions,
  job: Job,
): Promise<CourseMaker> {
  const { sweeps, training } = recipe
  if (sweeps) return scoreCourses(dataset, { sweeps, batchSize: training.batchSize, seed, brains }, job)
  if (brains)
    throw new InputError(
      `${brains}: Only a recipe with the architecture focal-scores simulates patients. Leave out --brains.`,
    )
  return patchCourses(dataset, recipe, seed, only)
}

/**
 * Trains a model for each fold of a curated data set. After several folds it trains one more on all patients, which takes
 * its accuracy and its intervals from theirs. The last model is the one to use.
 */
export async function trainDataset(
  folder: string,
  out: string,
  options: TrainOptions,
  job: Job,
): Promise<TrainedModel[]> {
  const { recipe, seed, command, credit = [] } = options
  const dataset = await readDataset(folder)
  requireNetworkPatches(dataset)
  loadTensorFlow()
  await aboutFile(out, () => mkdir(out, { recursive: true }))
  const preparing = recipe.sweeps ? 0.3 : 0
  const courseOf = await makeCourses(dataset, options, partOf(job, 0, preparing))

  const several = dataset.folds.length > 1
  const names = folderNames(dataset.folds.map(({ name }) => name))
  const plans = dataset.folds.map((fold, n) => ({ fold, folder: several ? join(out, FOLDS_FOLDER, names[n]) : out }))
  const everyone = { name: 'all patients', train: dataset.folds.flatMap(({ test }) => test), validation: [], test: [] }
  if (several && !options.foldsOnly) plans.push({ fold: everyone, folder: out })

  const trained: Trained[] = []
  for (const [n, plan] of plans.entries()) {
    const part = partOf(partOf(job, preparing, 1), n / plans.length, (n + 1) / plans.length)
    const own = several ? labelled(part, `Model ${n + 1} of ${plans.length}`) : part
    const course = courseOf(plan.fold)
    const problem = errorProblem(recipe.network, course)
    const { weights } = await fit(problem, { settings: recipe.training, seed, folder: plan.folder }, own)
    const model = { network: problem.network, weights }
    trained.push({ ...plan, course, model, tested: await outcomesOn(dataset, plan.fold.test, model, recipe, own) })
  }

  const models: TrainedModel[] = []
  const heldOut: PatchOutcome[] = []
  for (const { fold, folder: home, course, model, tested } of trained) {
    // Never the fold's own test patients, so that the coverage measured on them is fair.
    const unseen = several
      ? trained.flatMap((other) => (other.fold === fold ? [] : other.tested))
      : await outcomesOn(dataset, fold.validation, model, recipe, job)
    const outcomes = unseen.length > 0 ? unseen : await outcomesOn(dataset, fold.train, model, recipe, job)
    const calibration = calibrateInRange(outcomes, course.rangeMm, unseen.length > 0)
    const measured = withIntervals(tested, calibration)
    heldOut.push(...measured)
    const source = provenance(dataset.cases, fold)
    const card: ErrorCard = {
      version: MODEL_CARD_VERSION,
      task: 'registration-error',
      name: recipe.name,
      description: recipe.description,
      patients: source.patients,
      data: [...source.data, ...course.data],
      credit: [...source.credit, ...credit],
      seed,
      command,
      accuracy: measuredAccuracy(fold === everyone ? heldOut : measured),
      rangeMm: course.rangeMm,
      calibration,
      recipe,
    }
    const path = join(home, MODEL_FILE)
    await writeModel(path, { ...model, card })
    models.push({ path, card })
  }
  return models
}
