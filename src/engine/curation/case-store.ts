import { rm, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import type { PreparedCase } from '../../core/curation/prepare-case.ts'
import { caseRecordSchema, type CaseRecord } from '../../core/curation/dataset.ts'
import type { CurationSettings } from '../../core/curation/settings.ts'
import { aboutFile } from '../files/about-file.ts'
import { readJson, writeJson } from '../files/json-file.ts'
import { writeTransform } from '../formats/write-transform.ts'
import { writeVolume } from '../formats/write-volume.ts'
import { CASE_FILES, casePath, DATASET_FILES, deformationFile, patchesShape, SKIPPED_FILE } from './layout.ts'
import { npyBytes, writeNpy } from './npy.ts'

const skipRecordSchema = z.object({ id: z.string(), folder: z.string(), fingerprint: z.string(), reason: z.string() })
export type SkipRecord = z.infer<typeof skipRecordSchema>
export type Outcome = CaseRecord | SkipRecord
export type Slot = Pick<CaseRecord, 'folder'>

/** Also removes the lists of the whole data set, which would no longer be true. */
export function clearCase(dataset: string, slot: Slot): Promise<void> {
  return aboutFile(dataset, async () => {
    for (const list of [DATASET_FILES.dataset, DATASET_FILES.samples]) await rm(join(dataset, list), { force: true })
    await rm(casePath(dataset, slot), { recursive: true, force: true })
  })
}

export async function storeImages(dataset: string, slot: Slot, prepared: PreparedCase): Promise<void> {
  const at = (file: string): string => casePath(dataset, slot, file)
  await Promise.all([
    ...(['mri', 'us', 'usAcquired'] as const).map((image) => writeVolume(at(CASE_FILES[image]), prepared[image])),
    writeTransform(at(CASE_FILES.mriToUs), prepared.mriToUs),
    ...prepared.deformations.map(({ name, deformedToMri }) => writeTransform(at(deformationFile(name)), deformedToMri)),
  ])
}

/** Follows `storeImages`. The record goes last, so a case that has one is whole. */
export async function storePatches(
  dataset: string,
  record: CaseRecord,
  patches: Float32Array,
  settings: CurationSettings,
): Promise<CaseRecord> {
  const at = (file: string): string => casePath(dataset, record, file)
  const labels = Float32Array.from(record.samples, ({ errorMm }) => errorMm)
  await Promise.all([
    writeNpy(at(CASE_FILES.patches), patchesShape(record, settings), patches),
    writeNpy(at(CASE_FILES.labels), [labels.length], labels),
  ])
  await writeJson(at(CASE_FILES.record), record)
  return record
}

export async function storeSkip(dataset: string, skip: SkipRecord): Promise<SkipRecord> {
  await writeJson(casePath(dataset, skip, SKIPPED_FILE), skip)
  return skip
}

/** What an earlier run or another shard left, or null if that is nothing, or is damaged and must be made again. */
export async function storedOutcome(dataset: string, slot: Slot, settings: CurationSettings): Promise<Outcome | null> {
  const at = (file: string): string => casePath(dataset, slot, file)
  try {
    const record = await readJson(at(CASE_FILES.record), caseRecordSchema, '')
    const files = [...Object.values(CASE_FILES), ...record.deformations.map(({ name }) => deformationFile(name))]
    await Promise.all(files.map((file) => stat(at(file))))
    return (await stat(at(CASE_FILES.patches))).size === npyBytes(patchesShape(record, settings)) ? record : null
  } catch {
    return readJson(at(SKIPPED_FILE), skipRecordSchema, '').catch(() => null)
  }
}
