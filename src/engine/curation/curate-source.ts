import { curateCase, type CuratedCase } from '../../core/curation/curate-case.ts'
import { DATASET_VERSION, type CaseRecord, type Recipe } from '../../core/curation/dataset.ts'
import { percent } from '../../core/display/words.ts'
import { InputError } from '../../core/job/input-error.ts'
import { partOf, type Job } from '../../core/job/job.ts'
import { sha256 } from '../files/hash-file.ts'
import type { CaseSource } from './case-sources.ts'
import type { SkipRecord, Slot } from './case-store.ts'
import { storedPath } from './layout.ts'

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
  const stored = files && Object.entries(files).map(([role, path]) => [role, storedPath(dataset, path)])
  return { patient, collection, contrast, files: stored && (Object.fromEntries(stored) as CaseRecord['files']) }
}

/** A fault in the case's own files is the reason to skip it, and doesn't end the run. */
export async function curateSource(
  dataset: string,
  planned: PlannedCase,
  fingerprint: string,
  recipe: Recipe,
  job: Job,
): Promise<{ record: CaseRecord; curated: CuratedCase } | { record: SkipRecord }> {
  const { source, folder } = planned
  const { id } = source
  try {
    const loaded = await source.load(partOf(job, 0, 0.3))
    const input = { ...loaded, excludedLandmarks: excludedLandmarks(source, recipe) }
    const curated = await curateCase(id, input, recipe.settings, partOf(job, 0.3, 1))
    const { grid, truth, smallestJacobian, landmarks, samples, mriShare } = curated
    const coverage = mriShare < WELL_COVERED ? [`The MRI covers ${percent(mriShare)} of the sweep.`] : []
    const record = {
      id,
      folder,
      ...provenanceOf(dataset, planned),
      fingerprint,
      notes: [...source.notes, ...(loaded.warnings ?? []), ...coverage],
      grid,
      truth,
      smallestJacobian,
      landmarks,
      deformations: curated.deformations.map(({ name, protocol, parameters }) => ({ name, protocol, parameters })),
      samples,
    }
    return { record, curated }
  } catch (error) {
    if (error instanceof InputError) return { record: { id, folder, fingerprint, reason: error.message } }
    throw error
  }
}
