import { join } from 'node:path'
import type { CaseRecord } from '../../core/curation/dataset.ts'
import type { CurationSettings } from '../../core/curation/settings.ts'
import { sha256 } from '../files/hash-file.ts'

export const DATASET_FILES = { recipe: 'recipe.json', dataset: 'dataset.json', samples: 'samples.csv', cases: 'cases' }

export const CASE_FILES = {
  record: 'case.json',
  mri: 'mri.nii',
  us: 'us.nii',
  usAcquired: 'us-acquired.nii',
  mriToUs: 'mri-to-us.tfm',
  patches: 'patches.npy',
  labels: 'labels.npy',
}
/** In place of all the others, for a case that could not be curated. */
export const SKIPPED_FILE = 'skipped.json'

export const deformationFile = (name: string): string => join('deformations', `${name}.tfm`)

export function casePath(dataset: string, { folder }: Pick<CaseRecord, 'folder'>, file = ''): string {
  return join(dataset, DATASET_FILES.cases, folder, file)
}

export function patchesShape({ samples }: Pick<CaseRecord, 'samples'>, { patchVoxels }: CurationSettings): number[] {
  return [samples.length, 2, patchVoxels, patchVoxels, patchVoxels]
}

/** Each id itself where that is a safe and distinct folder name on every system, and otherwise a likeness with a hash. */
export function folderNames(ids: readonly string[]): string[] {
  const folded = ids.map((id) => id.toLowerCase())
  return ids.map((id, n) => {
    const safe = /^\w[\w-]{0,59}$/.test(id) && !/^(con|prn|aux|nul|com\d|lpt\d)$/i.test(id)
    const distinct = folded.indexOf(folded[n]) === folded.lastIndexOf(folded[n])
    return safe && distinct ? id : `${id.replace(/\W/g, '_').slice(0, 40)}_${sha256(id).slice(0, 10)}`
  })
}
