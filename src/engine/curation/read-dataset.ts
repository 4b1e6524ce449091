import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { CaseFiles } from '../../core/cases/case-files.ts'
import { datasetSchema, type CaseRecord, type Dataset } from '../../core/curation/dataset.ts'
import type { Transform } from '../../core/geometry/transform.ts'
import type { Volume } from '../../core/geometry/volume.ts'
import { InputError } from '../../core/job/input-error.ts'
import { readJson } from '../files/json-file.ts'
import { readTransform } from '../formats/read-transform.ts'
import { readVolume } from '../formats/read-volume.ts'
import { CASE_FILES, casePath, DATASET_FILES, deformationFile, patchesShape } from './layout.ts'
import { readNpyRows } from './npy.ts'

export interface OpenDataset extends Dataset {
  readonly path: string
}

export async function readDataset(folder: string): Promise<OpenDataset> {
  const file = join(folder, DATASET_FILES.dataset)
  if (!existsSync(file))
    throw new InputError(
      existsSync(join(folder, DATASET_FILES.recipe))
        ? `${folder} is an unfinished data set. Run curate again, or wait for its other shards.`
        : `${folder} is not a curated data set. Make one with: shiftscope curate CASES --out FOLDER`,
    )
  return { ...(await readJson(file, datasetSchema, 'Run curate again.')), path: resolve(folder) }
}

/** The patch pairs of some of a case's samples, by default all: sample, image (MRI, then ultrasound), then voxels. */
export function readPatches(
  dataset: OpenDataset,
  record: CaseRecord,
  samples: readonly number[] = [...record.samples.keys()],
): Promise<Float32Array> {
  return readNpyRows(
    casePath(dataset.path, record, CASE_FILES.patches),
    patchesShape(record, dataset.settings),
    samples,
  )
}

/** On the case's grid, in shared memory: the cropped MRI, or the ultrasound as registered by the truth or as acquired. */
export async function readCaseVolume(
  dataset: OpenDataset,
  record: CaseRecord,
  image: 'mri' | 'us' | 'usAcquired',
): Promise<Volume<Float32Array>> {
  const path = casePath(dataset.path, record, CASE_FILES[image])
  const { size, voxels } = (await readVolume(path)).volume
  if (!(voxels instanceof Float32Array) || size.join() !== record.grid.size.join())
    throw new InputError(`${path}: It is not the volume that the data set lists. Delete it and run curate again.`)
  // NIfTI keeps the geometry only to single precision.
  return { ...record.grid, voxels }
}

/** `deformedToMri`: resampling the registered ultrasound through it gives the deformed one. */
export async function readDeformation(dataset: OpenDataset, record: CaseRecord, index: number): Promise<Transform> {
  const path = casePath(dataset.path, record, deformationFile(record.deformations[index].name))
  return (await readTransform(path)).transform
}

/** For `loadCase`: the original images and landmarks, with the registration that they came with. Null for a case made in memory. */
export function acquiredFiles(dataset: OpenDataset, { files }: CaseRecord): CaseFiles | null {
  if (!files) return null
  const at = (path: string): string => resolve(dataset.path, path)
  return {
    mri: at(files.mri),
    us: at(files.us),
    landmarks: at(files.landmarks),
    transform: files.transform && at(files.transform),
  }
}
