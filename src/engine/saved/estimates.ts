import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import manifest from '#package' with { type: 'json' }
import type { Estimate } from '../../core/assessment/assessment.ts'
import type { EstimatorOptions } from '../../core/assessment/estimators.ts'
import { inputsOf, slotOf, type Subject } from './basis.ts'
import { currentHashes } from '../formats/current-hashes.ts'
import { fingerprint, readCached, writePacked } from './packed-json.ts'
import { savedNames } from './reviews.ts'
import { inTurn, writeTo, type WorkPlace } from './work-place.ts'

const ESTIMATE_FILE = 'estimate.json'

const estimateFileSchema = z.object({
  version: z.literal(1),
  software: z.literal(manifest.version),
  inputs: z.string(),
  method: z.string(),
  estimate: z.custom<Estimate>((value) => value instanceof Object && 'map' in value),
})

export type SavedEstimate = Pick<z.infer<typeof estimateFileSchema>, 'method' | 'estimate'>

/** A fingerprint of the estimator and its model or calibration. The device changes no number, so it is left out. */
export async function methodOf({
  model,
  calibration,
  estimator = model ? 'focal-error-net' : 'matching',
}: EstimatorOptions): Promise<string> {
  const file = model ?? calibration
  return fingerprint([estimator, file && (await currentHashes([file]))[file]])
}

/** Undefined for an estimator as it is shipped. */
export const variantOf = (estimator: string, method: string): string | undefined =>
  method === fingerprint([estimator, undefined]) ? undefined : method

const estimateFolder = (folder: string, subject: Subject): string => join(folder, 'estimates', slotOf(subject))

/** The saved estimate of exactly these images and this registration, by this version; by any method unless one is given. */
export function readEstimate({ folders }: WorkPlace, subject: Subject, method?: string): SavedEstimate | null {
  const inputs = inputsOf(subject)
  const copies = folders.map((folder) => readCached(estimateFolder(folder, subject), ESTIMATE_FILE, estimateFileSchema))
  return copies.find((saved) => saved?.inputs === inputs && saved.method === (method ?? saved.method)) ?? null
}

/** Replaces the registration's earlier estimate. */
export function writeEstimate(place: WorkPlace, subject: Subject, saved: SavedEstimate): Promise<void> {
  const file = { version: 1, software: manifest.version, inputs: inputsOf(subject), ...saved }
  return inTurn(place, () =>
    writeTo(place, async (root) => {
      const folder = estimateFolder(root, subject)
      const inUse = await writePacked(folder, ESTIMATE_FILE, file)
      const arrays = savedNames(join(folder, 'arrays')).map((name) => join(folder, 'arrays', name))
      for (const path of arrays) if (!inUse.includes(path)) await rm(path, { force: true })
    }),
  )
}
