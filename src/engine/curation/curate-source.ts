import { cutPatches, prepareCase, type PreparedCase } from '../../core/curation/prepare-case.ts'
import { DATASET_VERSION, type CaseRecord, type Recipe } from '../../core/curation/dataset.ts'
import { percent } from '../../core/display/words.ts'
import { InputError } from '../../core/job/input-error.ts'
import { checkpoint, partOf, type Job } from '../../core/job/job.ts'
import { sha256 } from '../files/hash-file.ts'
import { portablePath } from '../files/portable-path.ts'
import type { CaseSource } from './case-sources.ts'
import { clearCase, storeImages, storePatches, storeSkip, type Outcome, type Slot } from './case-store.ts'

const WELL_COVERED = 0.95

export interface PlannedCase extends Slot {
  readonly source: CaseSource
}

function excludedLandmarks({ id }: CaseSource, { exclusions }: Recipe): Map<number, string> {
  return new Map(
    exclusions.flatMap((e) => (e.case === id && e.landmark !== null ? [[e.landmark, e.reason] as const] : [])),
  )
}

export async function fingerprintOf(source: CaseSource, recipe: Recipe): Promise<string> {
  // A file that can't be read will be reported when it is loaded.
  const content = await source.identify().catch(() => 'unreadable')
  const settings = { ...recipe.settings, split: null, stages: null, contrast: null }
  return sha256(JSON.stringify([DATASET_VERSION, source.id, content, settings, [...excludedLandmarks(source, recipe)]]))
}

/** What a record says of its source, which may change without changing the case's files. */
export function provenanceOf(
  dataset: string,
  { source }: PlannedCase,
): Pick<CaseRecord, 'patient' | 'collection' | 'contrast' | 'files'> {
  const { patient, collection, contrast, files } = source
  const stored = files && Object.entries(files).map(([role, path]) => [role, portablePath(dataset, path)])
  return { patient, collection, contrast, files: stored && (Object.fromEntries(stored) as CaseRecord['files']) }
}

/** Replaces whatever the data set holds for a case. A fault in the case's own files skips it, and doesn't end the run. */
export async function curateSource(dataset: string, planned: PlannedCase, recipe: Recipe, job: Job): Promise<Outcome> {
  const { source, folder } = planned
  const [fingerprint, prepared] = await Promise.all([
    fingerprintOf(source, recipe),
    prepare(source, recipe, partOf(job, 0, 0.6)).catch((error: unknown) => {
      if (error instanceof InputError) return error
      throw error
    }),
  ])
  const identity = { id: source.id, folder, fingerprint }
  await clearCase(dataset, planned)
  if (prepared instanceof InputError) return storeSkip(dataset, { ...identity, reason: prepared.message })

  checkpoint(job, 'Cutting patches', 0.6)
  const steps = [
    cutPatches(prepared, recipe.settings.patchVoxels, job),
    storeImages(dataset, planned, prepared),
  ] as const
  // Even when cancelled, nothing may still be writing once this returns.
  await Promise.allSettled(steps)
  const [cut] = await Promise.all(steps)
  const { grid, truth, smallestJacobian, landmarks, mriShare } = prepared
  const coverage = mriShare < WELL_COVERED ? [`The MRI covers ${percent(mriShare)} of the sweep.`] : []
  const record = {
    ...identity,
    ...provenanceOf(dataset, planned),
    notes: [...source.notes, ...prepared.warnings, ...coverage],
    grid,
    truth,
    smallestJacobian,
    landmarks,
    deformations: prepared.deformations.map(({ name, protocol, parameters }) => ({ name, protocol, parameters })),
    samples: cut.samples,
  }
  return storePatches(dataset, record, cut.patches, recipe.settings)
}

async function prepare(
  source: CaseSource,
  recipe: Recipe,
  job: Job,
): Promise<PreparedCase & { warnings: readonly string[] }> {
  const { warnings = [], ...loaded } = await source.load(partOf(job, 0, 0.4))
  const input = { ...loaded, excludedLandmarks: excludedLandmarks(source, recipe) }
  return { ...(await prepareCase(source.id, input, recipe.settings, partOf(job, 0.4, 1))), warnings }
}
