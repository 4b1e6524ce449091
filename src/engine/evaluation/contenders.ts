import { existsSync } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { median } from 'simple-statistics'
import type { ErrorMap } from '../../core/assessment/assessment.ts'
import { estimateAt } from '../../core/assessment/estimate-at.ts'
import type { CaseRecord } from '../../core/curation/dataset.ts'
import { keptLandmarks } from '../../core/curation/summary.ts'
import type { Answer } from '../../core/evaluation/accuracy.ts'
import type { MethodResult } from '../../core/evaluation/evaluation.ts'
import type { Job } from '../../core/job/job.ts'
import { networkMap } from '../../core/networks/network-map.ts'
import { parameterCount } from '../../core/networks/network.ts'
import type { OpenDataset } from '../curation/read-dataset.ts'
import type { DeviceChoice } from '../networks/devices.ts'
import { FOLDS_FOLDER, MODEL_FILE, readErrorModel, withRunner, type ErrorModel } from '../networks/error-model.ts'
import { answerView, withInterval } from './answer-view.ts'
import { patchKey, type OutsideAnswers } from './read-predictions.ts'
import type { Scene } from './scenes.ts'

/** One or more methods that share their work. */
export interface Contender {
  /** Asked for once all scenes are answered. */
  readonly methods: () => Omit<MethodResult, 'answers'>[]
  /** For each method, an answer for each of the scene's patches. */
  readonly answer: (scene: Scene, job: Job) => Promise<(Answer | null)[][]>
}

function answersOfMap(map: ErrorMap, { points }: Scene): (Answer | null)[] {
  return points.map((point) => {
    const { errorMm, uncertaintyMm, intervalMm } = estimateAt(map, point)
    return errorMm === null ? null : { errorMm, spreadMm: uncertaintyMm, intervalMm }
  })
}

export const matchingContender: Contender = {
  methods: () => [
    {
      name: 'Matching',
      control: false,
      description: "The default estimator, at each patch's centre. It has no training.",
    },
  ],
  answer: async (scene) => [answersOfMap(await scene.search(), scene)],
}

function errorsLike({ protocol, sampling }: Scene['patches'][number], record: CaseRecord): number[] {
  if (protocol === 'acquired') return keptLandmarks(record).map(({ acquiredMm }) => acquiredMm)
  return record.samples
    .filter((sample) => sample.sampling === sampling && record.deformations[sample.deformation].protocol === protocol)
    .map(({ errorMm }) => errorMm)
}

export function constantContender({ cases, folds }: OpenDataset): Contender {
  const description =
    "The median error of the same kind of patch in the fold's other patients. It never looks at the images."
  return {
    methods: () => [{ name: 'Constant guess', control: true, description }],
    answer: async ({ record, patches }) => {
      const { test } = folds.find((fold) => fold.test.includes(record.patient))!
      const others = cases.filter(({ patient }) => !test.includes(patient))
      const guesses = patches.map((patch) => others.flatMap((other) => errorsLike(patch, other)))
      return [
        guesses.map((errors) =>
          errors.length > 0 ? { errorMm: median(errors), spreadMm: null, intervalMm: null } : null,
        ),
      ]
    },
  }
}

export function outsideContender(methods: OutsideAnswers): Contender {
  return {
    methods: () =>
      [...methods.keys()].map((name) => ({ name, control: false, description: 'Predictions from a file.' })),
    answer: async ({ patches }) =>
      [...methods.values()].map((answers) =>
        patches.map((patch) => answers.get(patchKey(patch.case, patch.sample)) ?? null),
      ),
  }
}

/** When `path` is a folder with folds: the model of all patients, and then each fold's. Else the one model there. */
export async function readFoldModels(path?: string): Promise<ErrorModel[]> {
  const folds = path && join(path, FOLDS_FOLDER)
  const names = folds && existsSync(folds) ? (await readdir(folds)).sort() : []
  const files = (names.length > 0 ? [path!, ...names.map((name) => join(folds!, name))] : [])
    .map((home) => join(home, MODEL_FILE))
    .filter((file) => existsSync(file))
  return Promise.all((files.length > 0 ? files : [path]).map((file) => readErrorModel(file)))
}

export function modelFor(models: readonly ErrorModel[], patient: string): ErrorModel {
  return models.find(({ card }) => !card.patients.includes(patient)) ?? models[0]
}

/** Each patient is answered by a model that has not seen them, if there is one. */
export function networkContender(models: readonly ErrorModel[], name: string, device?: DeviceChoice): Contender {
  const [{ card, weights }] = models
  const { architecture } = card.recipe.network
  const { epochs, batchSize, learningRate } = card.recipe.training
  const devices = new Set<string>()
  const assessed =
    'As the assess command runs it: with no answer where the global search finds no evidence, and with the search answering beyond its range.'
  return {
    methods: () => [
      {
        name,
        control: false,
        published: architecture === 'focal-scores' ? undefined : architecture,
        description:
          `${card.description} It has ${parameterCount(weights).toLocaleString('en-GB')} parameters, was trained for up to ${epochs} epochs ` +
          `in batches of ${batchSize} at a rate of ${learningRate}, and ran on: ${[...devices].join(', ')}.`,
      },
      {
        name: `${name}, MRI blanked`,
        control: true,
        description: 'Any skill left here comes from the ultrasound alone.',
      },
      ...(architecture === 'focal-scores'
        ? [{ name: `${name}, with the search`, control: false, description: assessed }]
        : []),
    ],
    answer: async (scene, job) => {
      const model = modelFor(models, scene.record.patient)
      const ran = await withRunner(model, { config: model.card.recipe.network, device }, job, async (runner) => [
        await answerView(runner, scene, job),
        await answerView(runner, scene.blanked, job),
      ])
      devices.add(ran.device)
      const own = ran.result.map(({ answers }) => answers.map((answer) => withInterval(answer, model.card.calibration)))
      const [{ sweep }] = ran.result
      return sweep ? [...own, answersOfMap(networkMap(sweep, await scene.search(), model.card).map, scene)] : own
    },
  }
}
