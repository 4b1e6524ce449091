import { join } from 'node:path'
import type { CaseRecord } from '../../core/curation/dataset.ts'
import type { Answer } from '../../core/evaluation/accuracy.ts'
import type { TestPatch } from '../../core/evaluation/evaluation.ts'
import { mutualInformation } from '../../core/evaluation/mutual-information.ts'
import { InputError } from '../../core/job/input-error.ts'
import { checkpoint, silent, type Job } from '../../core/job/job.ts'
import { imagesOf } from '../../core/networks/patch-input.ts'
import { readDataset, type OpenDataset } from '../curation/read-dataset.ts'
import { protectInputs } from '../files/protect-inputs.ts'
import type { DeviceChoice } from '../networks/devices.ts'
import {
  constantContender,
  matchingContender,
  modelFor,
  networkContender,
  outsideContender,
  readFoldModels,
  type Contender,
} from './contenders.ts'
import { patchKey, readPredictions } from './read-predictions.ts'
import { acquiredScene, landmarkSample, requireNetworkPatches, simulatedScenes, type Scene } from './scenes.ts'
import { EVALUATION_FILES, writeEvaluation, type EvaluationSummary } from './write-evaluation.ts'

export interface EvaluateOptions {
  /** Files, or folders that `train` wrote. With neither these nor predictions, the shipped model is evaluated. */
  readonly models?: readonly string[]
  readonly predictions?: readonly string[]
  readonly device?: DeviceChoice
  /** To be printed with the report's own. */
  readonly warnings?: readonly string[]
}

function patchKeys({ id, samples, landmarks }: CaseRecord): string[] {
  return [...samples.keys(), ...landmarks.map(({ number }) => landmarkSample(number))].map((sample) =>
    patchKey(id, sample),
  )
}

async function gatherContenders(
  dataset: OpenDataset,
  patients: readonly string[],
  options: EvaluateOptions,
  warnings: string[],
): Promise<Contender[]> {
  const { models = [], predictions = [], device } = options
  const contenders: Contender[] = []
  const names: string[] = []
  for (const path of models.length + predictions.length > 0 ? models : [undefined]) {
    const folds = await readFoldModels(path)
    const own = folds[0].card.name
    const name = names.includes(own) ? `${own} (${names.length + 1})` : own
    names.push(name)
    const seen = patients.filter((patient) => modelFor(folds, patient).card.patients.includes(patient))
    if (seen.length > 0)
      warnings.push(
        `${name} was trained on ${seen.join(', ')}, so its figures here are too good. Evaluate the folder of its folds, or other patients.`,
      )
    contenders.push(networkContender(folds, name, device))
  }
  const known = new Set(dataset.cases.flatMap(patchKeys))
  for (const path of predictions) contenders.push(outsideContender(await readPredictions(path, known)))
  return [...contenders, matchingContender, constantContender(dataset)]
}

async function* scenesOf(
  dataset: OpenDataset,
  records: readonly CaseRecord[],
  warnings: string[],
  job: Job,
): AsyncGenerator<Scene> {
  for (const record of records) yield* simulatedScenes(dataset, record, job)
  for (const record of records) {
    try {
      const scene = await acquiredScene(dataset, record, job)
      if (scene) yield scene
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      warnings.push(
        `The real error of ${record.id} is left out, because its own files cannot be read. ${error.message}`,
      )
    }
  }
}

/** Scores methods on a curated data set's test patients, and writes the report and its tables to `out`. */
export async function evaluateDataset(
  folder: string,
  out: string,
  options: EvaluateOptions,
  job: Job,
): Promise<EvaluationSummary> {
  await protectInputs(
    options.predictions ?? [],
    Object.values(EVALUATION_FILES).map((name) => join(out, name)),
  )
  const dataset = await readDataset(folder)
  requireNetworkPatches(dataset)
  const patients = dataset.folds.flatMap(({ test }) => test)
  const records = dataset.cases.filter(({ patient }) => patients.includes(patient))
  if (records.length === 0) throw new InputError(`${folder}: It has no test patient. Curate at least two patients.`)
  const warnings = [...(options.warnings ?? [])]
  const contenders = await gatherContenders(dataset, patients, options, warnings)

  const quiet = silent(job)
  const sceneCount = records.reduce((sum, { deformations }) => sum + deformations.length + 1, 0)
  const patches: TestPatch[] = []
  const answersByScene: (Answer | null)[][][] = []
  for await (const scene of scenesOf(dataset, records, warnings, quiet)) {
    checkpoint(job, `Evaluating on ${scene.record.id}`, answersByScene.length / sceneCount)
    const pairs = await scene.pairs()
    patches.push(
      ...scene.patches.map((patch, n) => ({ ...patch, mutualInformation: mutualInformation(...imagesOf(pairs[n])) })),
    )
    const answers: (Answer | null)[][] = []
    for (const contender of contenders) answers.push(...(await contender.answer(scene, quiet)))
    answersByScene.push(answers)
  }
  const methods = contenders
    .flatMap((contender) => contender.methods())
    .map((method, n) => ({ ...method, answers: answersByScene.flatMap((answers) => answers[n]) }))
  return writeEvaluation(out, { patches, methods, warnings })
}
