import { join } from 'node:path'
import { z } from 'zod'
import manifest from '#package' with { type: 'json' }
import type { Assessment } from '../../core/assessment/assessment.ts'
import { outcomeSchema, type Outcome } from '../../core/library/case-status.ts'
import { outcomeOf } from '../../core/library/outcome.ts'
import type { Volume } from '../../core/geometry/volume.ts'
import { InputError } from '../../core/job/input-error.ts'
import { currentHashes } from '../formats/current-hashes.ts'
import { readVolume } from '../formats/read-volume.ts'
import { basisOf, slotOf, type Subject } from './basis.ts'
import { variantOf } from './estimates.ts'
import { readCached, writePacked } from './packed-json.ts'
import { writeTo, type WorkPlace } from './work-place.ts'

export const RESULTS_FOLDER = 'results'

const resultSchema = z.object({
  version: z.literal(1),
  software: z.string(),
  basis: z.string(),
  method: z.string(),
  outcome: outcomeSchema,
})

export interface SavedResult {
  readonly outcome: Outcome
  readonly method: string
  readonly stale: boolean
}

const withVariant = (outcome: Outcome, method: string): Outcome => ({
  ...outcome,
  variant: variantOf(outcome.estimator, method),
})

/** Refuses a mask that is no longer the one that the user saw, whose hash the verdict would carry. */
export async function readMask({ work: { mask }, hashes }: Subject): Promise<Volume | undefined> {
  if (!mask) return undefined
  const { volume } = await readVolume(mask.path, { series: mask.series })
  if ((await currentHashes([mask.path]))[mask.path] !== hashes[mask.path])
    throw new InputError(`${mask.path}: The mask has changed since it was opened. Open it again.`)
  return volume
}

/** The latest outcome of a registration, if it has ever been assessed. */
export function readResult({ folders }: WorkPlace, subject: Subject): SavedResult | null {
  const latest = folders
    .flatMap((folder) => readCached(join(folder, RESULTS_FOLDER), `${slotOf(subject)}.json`, resultSchema) ?? [])
    .sort((a, b) => a.outcome.time.localeCompare(b.outcome.time))
    .at(-1)
  if (!latest) return null
  const { outcome, method, basis, software } = latest
  return {
    outcome: withVariant(outcome, method),
    method,
    stale: basis !== basisOf(subject) || software !== manifest.version,
  }
}

export async function writeResult(
  place: WorkPlace,
  subject: Subject,
  assessment: Assessment,
  method: string,
): Promise<SavedResult> {
  const outcome = outcomeOf(assessment, subject.registration.usToMri)
  const result = { version: 1, software: manifest.version, basis: basisOf(subject), method, outcome }
  await writeTo(place, (folder) => writePacked(join(folder, RESULTS_FOLDER), `${slotOf(subject)}.json`, result))
  return { outcome: withVariant(outcome, method), method, stale: false }
}
