import { join } from 'node:path'
import type { SkippedCase } from '../../core/cases/found-case.ts'
import { datasetSchema, type CaseRecord, type Dataset, type Recipe } from '../../core/curation/dataset.ts'
import { splitOf, splitPatients } from '../../core/curation/splits.ts'
import { writeJson } from '../files/json-file.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { toCsv } from '../files/csv.ts'
import { DATASET_FILES } from './layout.ts'

/** Splits the patients and writes the files that list the whole data set. */
export async function writeIndex(
  folder: string,
  recipe: Recipe,
  cases: CaseRecord[],
  skipped: SkippedCase[],
): Promise<Dataset> {
  const { split, seed } = recipe.settings
  const folds = splitPatients(
    cases.map(({ patient }) => patient),
    split,
    seed,
  )
  // Parsing puts the fields in one order, whether a record was just made or read back.
  const dataset = datasetSchema.parse({ ...recipe, cases, skipped, folds })
  const rows = cases.flatMap((record) =>
    record.samples.map((sample, row) => ({
      case: record.id,
      patient: record.patient,
      split: split === 'leave-one-out' ? null : splitOf(folds[0], record.patient),
      folder: record.folder,
      row,
      protocol: record.deformations[sample.deformation].protocol,
      deformation: record.deformations[sample.deformation].name,
      sampling: sample.sampling,
      landmark: sample.landmark,
      error_mm: sample.errorMm,
      sweep_share: sample.sweepShare,
      ...columns('', 'ijk', sample.centreVoxel),
      ...columns('centre_', 'ras', sample.centreRas),
      ...columns('vector_', 'ras', sample.vectorMm),
    })),
  )
  await writeAtomically(join(folder, DATASET_FILES.samples), toCsv(rows))
  await writeJson(join(folder, DATASET_FILES.dataset), dataset)
  return dataset
}

function columns(prefix: string, axes: string, values: readonly number[]): Record<string, number> {
  return Object.fromEntries(values.map((value, axis) => [prefix + axes[axis], value]))
}
