import { join, parse } from 'node:path'
import type { SplitScheme } from '../../core/curation/choices.ts'
import { DEFAULT_CURATION, type CurationSettings } from '../../core/curation/settings.ts'
import { InputError } from '../../core/job/input-error.ts'
import { labelled, partOf, type Job } from '../../core/job/job.ts'
import { findSources } from '../curation/case-sources.ts'
import { curateDataset } from '../curation/curate-dataset.ts'
import { folderNames } from '../curation/layout.ts'
import type { DeviceChoice } from '../networks/devices.ts'
import { loadTensorFlow } from '../networks/load-tensorflow.ts'
import { readRecipe } from '../training/read-recipe.ts'
import { trainDataset } from '../training/train-dataset.ts'
import { evaluateDataset } from './evaluate-dataset.ts'
import type { EvaluationSummary } from './write-evaluation.ts'

export interface ReproduceOptions {
  readonly quick?: boolean
  /** Names or files, in place of the study's three. */
  readonly recipes?: readonly string[]
  readonly seed: number
  readonly split?: SplitScheme
  readonly deformations?: number
  readonly brains?: string
  readonly device?: DeviceChoice
  readonly command: string
}

const RECIPES = ['paper', 'baseline', 'shipped']
/** With fewer patients, a fifth of them is one patient, and too few to test on. */
const LEAST_FOR_ONE_SPLIT = 8
/** A quick run makes about this many deformations for each protocol, and at least two for each case. */
const QUICK_DEFORMATIONS = 30
const QUICK_WARNING =
  "This is a quick run. Its networks are smaller than the paper's and were trained only briefly, so it tests the procedure and not the paper's claim."

/** The paper's study from end to end: curates, trains its two networks and the shipped variant, and evaluates. Each step resumes. */
export async function reproduce(
  source: string,
  out: string,
  options: ReproduceOptions,
  job: Job,
): Promise<EvaluationSummary> {
  const { quick, seed, brains, device, command } = options
  const names = options.recipes ?? RECIPES.map((name) => (quick ? `${name}-quick` : name))
  const recipes = await Promise.all(names.map(readRecipe))
  loadTensorFlow()
  const { sources, skipped } = await findSources(source, DEFAULT_CURATION)
  const patients = new Set(sources.map(({ patient }) => patient)).size
  if (patients < 2) {
    const reasons = skipped.map(({ id, reason }) => `\n  ${id}: ${reason}`).join('')
    throw new InputError(
      `${source}: The study needs two or more patients with an MRI, a sweep and landmarks, and this has ${patients}.${reasons}`,
    )
  }

  const most = DEFAULT_CURATION.deformations
  const settings: Partial<CurationSettings> = {
    seed,
    protocols: ['bspline', 'shift'],
    samplings: ['landmarks', 'shifted'],
    deformations:
      options.deformations ??
      (quick ? Math.min(most, Math.max(2, Math.round(QUICK_DEFORMATIONS / sources.length))) : most),
    split: options.split ?? (patients < LEAST_FOR_ONE_SPLIT ? 'leave-one-out' : '60/20/20'),
  }
  const dataset = join(out, 'dataset')
  const curated = await curateDataset(source, dataset, { settings }, partOf(job, 0, 0.05))

  const models = folderNames(names.map((name) => parse(name).name)).map((name) => join(out, 'models', name))
  for (const [n, recipe] of recipes.entries()) {
    const data = recipe.sweeps ? { brains } : { only: { protocol: 'bspline', sampling: 'landmarks' } as const }
    const part = labelled(partOf(partOf(job, 0.05, 0.7), n / recipes.length, (n + 1) / recipes.length), recipe.name)
    await trainDataset(dataset, models[n], { recipe, seed, command, foldsOnly: true, ...data }, part)
  }

  const warnings = [
    ...(quick ? [QUICK_WARNING] : []),
    ...(curated.skipped.length > 0
      ? [
          `Only ${curated.cases.length} cases could be used, and ${curated.skipped.length} were skipped. The paper had 22.`,
        ]
      : []),
  ]
  return evaluateDataset(dataset, out, { models, device, warnings }, partOf(job, 0.7, 1))
}
