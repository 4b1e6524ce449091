import { join } from 'node:path'
import type { SkippedCase } from '../../core/cases/found-case.ts'
import {
  DATASET_FORMAT,
  DATASET_VERSION,
  type CaseRecord,
  type Dataset,
  type Recipe,
} from '../../core/curation/dataset.ts'
import { checkpoint, partOf, type Job } from '../../core/job/job.ts'
import { writeJson } from '../files/json-file.ts'
import { portablePath } from '../files/portable-path.ts'
import { findSources, type CaseSource } from './case-sources.ts'
import { clearCase, storedOutcome, type Outcome } from './case-store.ts'
import { curateSource, fingerprintOf, provenanceOf, type PlannedCase } from './curate-source.ts'
import { DATASET_FILES, folderNames } from './layout.ts'
import { earlierRecipe, settleExclusions, settleSettings, type RecipeChanges } from './recipe.ts'
import { writeIndex } from './write-index.ts'

export interface CurateOptions extends RecipeChanges {
  /** Only every `count`th case, from number `index`, which counts from 1. */
  readonly shard?: { readonly index: number; readonly count: number }
}

export interface CurationRun {
  readonly recipe: Recipe
  /** The whole data set's, or only this shard's while others are still to finish. */
  readonly cases: readonly CaseRecord[]
  readonly skipped: readonly SkippedCase[]
  /** How many cases an earlier run had already finished. */
  readonly resumed: number
  /** Null while other shards are still to finish. */
  readonly dataset: Dataset | null
}

/** Curates the cases of a folder or manifest, or cases made in memory, into `folder`. Finished cases are not made again. */
export async function curateDataset(
  from: string | readonly CaseSource[],
  folder: string,
  options: CurateOptions,
  job: Job,
): Promise<CurationRun> {
  checkpoint(job, 'Finding the cases', 0)
  const earlier = await earlierRecipe(folder)
  const settings = settleSettings(folder, earlier, options)
  const found =
    typeof from === 'string' ? await findSources(from, settings) : { path: null, sources: from, skipped: [] }
  const exclusions = await settleExclusions(earlier?.exclusions ?? [], options, found)
  const source = found.path && portablePath(folder, found.path)
  const recipe: Recipe = { format: DATASET_FORMAT, version: DATASET_VERSION, source, settings, exclusions }
  await writeJson(join(folder, DATASET_FILES.recipe), recipe)

  const folders = folderNames(found.sources.map(({ id }) => id))
  const planned = found.sources.map((source, n) => ({ source, folder: folders[n] }))
  const { index, count } = options.shard ?? { index: 1, count: 1 }
  const own = planned.filter((_, n) => n % count === index - 1)
  const outcomes = new Map<PlannedCase, Outcome | SkippedCase>()
  let resumed = 0
  for (const [n, plan] of own.entries()) {
    const part = partOf(job, n / own.length, (n + 1) / own.length)
    const stage = `Curating ${plan.source.id} (${n + 1} of ${own.length})`
    const caseJob: Job = { ...part, onProgress: ({ fraction }) => part.onProgress({ stage, fraction }) }
    checkpoint(caseJob, stage, 0)
    const stored = await currentOutcome(folder, plan, recipe)
    const finished = stored && 'samples' in stored
    if (finished) resumed++
    outcomes.set(plan, finished ? stored : await makeCase(folder, plan, recipe, caseJob))
  }

  checkpoint(job, 'Listing the samples', 1)
  const settled = await withOtherShards(folder, planned, outcomes, recipe)
  const cases = [...(settled ?? outcomes)].flatMap(([plan, outcome]) =>
    'samples' in outcome ? { ...outcome, ...provenanceOf(folder, plan) } : [],
  )
  const failed = [...(settled ?? outcomes).values()].filter((outcome) => 'reason' in outcome)
  const skipped = [...found.skipped, ...failed.map(({ id, reason }) => ({ id, reason }))]
  return { recipe, cases, skipped, resumed, dataset: settled && (await writeIndex(folder, recipe, cases, skipped)) }
}

function exclusionOf({ source: { id } }: PlannedCase, { exclusions }: Recipe): SkippedCase | null {
  const exclusion = exclusions.find((candidate) => candidate.case === id && candidate.landmark === null)
  return exclusion ? { id, reason: `Excluded: ${exclusion.reason}` } : null
}

/** The case's exclusion, or what is stored for it if that is still up to date. */
async function currentOutcome(
  folder: string,
  plan: PlannedCase,
  recipe: Recipe,
): Promise<Outcome | SkippedCase | null> {
  const excluded = exclusionOf(plan, recipe)
  if (excluded) return excluded
  const stored = await storedOutcome(folder, plan, recipe.settings)
  return stored && stored.fingerprint === (await fingerprintOf(plan.source, recipe)) ? stored : null
}

async function makeCase(folder: string, plan: PlannedCase, recipe: Recipe, job: Job): Promise<Outcome | SkippedCase> {
  const excluded = exclusionOf(plan, recipe)
  if (!excluded) return curateSource(folder, plan, recipe, job)
  await clearCase(folder, plan)
  return excluded
}

/** Every case's outcome in order, or null while one is missing. Each shard stores before it looks, so the last sees all. */
async function withOtherShards(
  folder: string,
  planned: readonly PlannedCase[],
  own: ReadonlyMap<PlannedCase, Outcome | SkippedCase>,
  recipe: Recipe,
): Promise<typeof own | null> {
  const all = new Map<PlannedCase, Outcome | SkippedCase>()
  for (const plan of planned) {
    const outcome = own.get(plan) ?? (await currentOutcome(folder, plan, recipe))
    if (!outcome) return null
    all.set(plan, outcome)
  }
  return all
}
