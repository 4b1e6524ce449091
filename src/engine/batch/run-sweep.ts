import { existsSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import manifest from '#package' with { type: 'json' }
import type { Estimate } from '../../core/assessment/assessment.ts'
import type { EstimatorOptions } from '../../core/assessment/estimators.ts'
import { judge } from '../../core/assessment/judge.ts'
import { outcomeSchema, type Outcome } from '../../core/library/case-status.ts'
import { notesForReview } from '../../core/cases/found-case.ts'
import { freshWork } from '../../core/work/fresh-work.ts'
import { outcomeOf } from '../../core/library/outcome.ts'
import { InputError } from '../../core/job/input-error.ts'
import { partOf, type Job } from '../../core/job/job.ts'
import { estimateError } from '../assess/estimate-error.ts'
import { OUTPUT_NAMES, writeAssessment } from '../assess/write-assessment.ts'
import { aboutFile } from '../files/about-file.ts'
import { placeOfFound } from '../library/list-library.ts'
import { readable, readSweep, saveFresh, type Reading, type ReadingOptions } from '../library/read-sweep.ts'
import { currentHashes } from '../formats/current-hashes.ts'
import { methodOf } from '../saved/estimates.ts'
import { keepEstimate } from '../saved/keep-estimate.ts'
import { fingerprint, readCached, writePacked } from '../saved/packed-json.ts'
import type { PlannedRun, PlannedSweep } from './plan-batch.ts'

export interface BatchOptions extends EstimatorOptions {
  readonly out: string
  readonly toleranceMm: number
  readonly reading?: ReadingOptions
  readonly includeIdentifiers?: boolean
  /** Also saves each estimate beside its data, where the window's library finds it. */
  readonly saveWork?: boolean
}

export interface RunResult {
  /** Null when it failed. */
  readonly outcome: Outcome | null
  /** Warnings, or why it failed. */
  readonly messages: readonly string[]
  /** It was done by an earlier batch. */
  readonly resumed: boolean
}

const RECORD_FILE = 'batch-record.json'
const recordSchema = z.object({
  version: z.literal(1),
  key: z.string(),
  outcome: outcomeSchema,
  messages: z.array(z.string()),
})

/** A failure of any kind stays with its own case. Only a cancellation ends the batch. */
function failed(error: unknown, job: Job): RunResult {
  job.signal.throwIfAborted()
  return { outcome: null, messages: [error instanceof Error ? error.message : String(error)], resumed: false }
}

/** A fingerprint of everything that a run's files depend on. */
async function keyOf({ found, sweep }: PlannedSweep, run: PlannedRun, options: BatchOptions): Promise<string> {
  const paths = [found.mris[0].path, sweep.path, sweep.landmarks ?? '', run.transform ?? '']
  const hashes = await currentHashes(paths.filter(Boolean))
  const { toleranceMm, includeIdentifiers, saveWork, reading } = options
  const settings = [manifest.version, await methodOf(options), toleranceMm, includeIdentifiers, saveWork, reading]
  return fingerprint([paths.map((path) => hashes[path]), sweep.stage, run.method, settings])
}

function resumed(folder: string, key: string): RunResult | null {
  const record = readCached(folder, RECORD_FILE, recordSchema)
  const whole =
    record?.key === key && [OUTPUT_NAMES.json, OUTPUT_NAMES.report].every((name) => existsSync(join(folder, name)))
  return whole ? { outcome: record.outcome, messages: record.messages, resumed: true } : null
}

async function keepForLibrary(
  { found, sweep: foundSweep }: PlannedSweep,
  readings: readonly Reading[],
  { run, estimate }: { run: PlannedRun; estimate: Estimate },
  options: BatchOptions,
): Promise<void> {
  const place = placeOfFound(found, {})
  const saved = await saveFresh(place, {
    ...freshWork(found.id, foundSweep.stage, readable(readings)),
    toleranceMm: options.toleranceMm,
  })
  const registration = saved.sweep.registrations.find(({ file }) => file?.path === run.transform)!
  await keepEstimate(place, { ...saved, registration }, estimate, await methodOf(options))
}

/** The result of each run of a sweep. Its images are read once, and not at all when every run has been done. */
export async function runSweep(planned: PlannedSweep, options: BatchOptions, job: Job): Promise<RunResult[]> {
  const { found, sweep, runs } = planned
  let reading: Promise<Reading[]> | undefined

  async function assess(run: PlannedRun, part: Job): Promise<RunResult> {
    const folder = join(options.out, run.folder)
    const key = await keyOf(planned, run, options)
    const earlier = resumed(folder, key)
    if (earlier) return earlier
    // Should this run fail, no earlier one's verdict is left to pass for it.
    for (const name of [RECORD_FILE, OUTPUT_NAMES.json, OUTPUT_NAMES.report])
      await aboutFile(folder, () => rm(join(folder, name), { force: true }))
    const readings = await (reading ??= readSweep(found, sweep, options.reading ?? {}, partOf(part, 0, 0.2)))
    const loaded = readings[runs.indexOf(run)]
    if (loaded instanceof InputError) throw loaded
    const estimate = await estimateError(loaded, options, partOf(part, 0.2, 0.9))
    const assessment = { estimate, judgement: judge(estimate, { ...loaded, toleranceMm: options.toleranceMm }) }
    const { warnings } = await writeAssessment(
      folder,
      { ...loaded, warnings: [...notesForReview(found), ...loaded.warnings] },
      assessment,
      {
        ...options,
        caseName: found.id,
        stage: sweep.stage,
        registrationName: run.method,
      },
    )
    const messages = [...warnings]
    if (options.saveWork)
      await keepForLibrary(planned, readings, { run, estimate }, options).catch((error: unknown) =>
        messages.push(...failed(error, job).messages),
      )
    const outcome = outcomeOf(assessment, loaded.usToMri)
    await writePacked(folder, RECORD_FILE, { version: 1, key, outcome, messages })
    return { outcome, messages, resumed: false }
  }

  const results: RunResult[] = []
  for (const [n, run] of runs.entries())
    results.push(
      await assess(run, partOf(job, n / runs.length, (n + 1) / runs.length)).catch((error: unknown) =>
        failed(error, job),
      ),
    )
  return results
}
