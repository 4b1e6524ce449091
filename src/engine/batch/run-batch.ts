import { mkdir } from 'node:fs/promises'
import { join, sep } from 'node:path'
import { RESEARCH_NOTICE } from '../../core/assessment/assessment.ts'
import { compareMethods, type CohortRow, type MethodFigures } from '../../core/library/cohort.ts'
import { foundPaths, type SkippedCase } from '../../core/cases/found-case.ts'
import { InputError } from '../../core/job/input-error.ts'
import { checkpoint, partOf, type Job } from '../../core/job/job.ts'
import { loadEstimator } from '../assess/estimate-error.ts'
import { OUTPUT_NAMES } from '../assess/write-assessment.ts'
import { findCases } from '../cases/find-cases.ts'
import { aboutFile } from '../files/about-file.ts'
import { protectInputs } from '../files/protect-inputs.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { methodsCsv, resultsCsv } from '../report/cohort-csv.ts'
import { renderCohortReport } from '../report/cohort-report.ts'
import { planBatch, type PlannedSweep } from './plan-batch.ts'
import { runSweep, type BatchOptions, type RunResult } from './run-sweep.ts'

export const BATCH_FILES = { results: 'results.csv', methods: 'methods.csv', summary: 'summary.html' }

type BatchRow = CohortRow & RunResult

export interface BatchAnswer {
  readonly notice: string
  readonly results: readonly BatchRow[]
  readonly skipped: readonly SkippedCase[]
  readonly methods: readonly MethodFigures[]
  /** The number of sweeps whose landmarks rank the methods. */
  readonly rankedOn: number
}

const NOT_REACHED: RunResult = { outcome: null, messages: [], resumed: false }

const subjectOf = ({ found, name }: PlannedSweep): string =>
  found.sweeps.length > 1 ? `${found.id}, ${name}` : found.id

function rowsOf(planned: PlannedSweep, done: readonly RunResult[] = []): BatchRow[] {
  const { found, sweep, runs } = planned
  return runs.map(({ method, folder }, n) => {
    const result = done.at(n) ?? NOT_REACHED
    const report = result.outcome && join(folder, OUTPUT_NAMES.report).replaceAll(sep, '/')
    return { case: found.id, subject: subjectOf(planned), stage: sweep.stage, method, report, ...result }
  })
}

async function writeTables(
  results: readonly BatchRow[],
  skipped: readonly SkippedCase[],
  options: BatchOptions,
): Promise<void> {
  const { out, includeIdentifiers } = options
  await Promise.all([
    writeAtomically(join(out, BATCH_FILES.results), resultsCsv(results, skipped)),
    writeAtomically(join(out, BATCH_FILES.methods), methodsCsv(compareMethods(results).methods)),
    writeAtomically(join(out, BATCH_FILES.summary), renderCohortReport(results, skipped, { includeIdentifiers })),
  ])
}

/** Assesses every registration of every sweep of a data set. When cancelled, it still writes the tables, with the rest as not assessed. */
export async function runBatch(folderOrManifest: string, options: BatchOptions, job: Job): Promise<BatchAnswer> {
  await loadEstimator(options)
  const { cases, skipped } = await findCases(folderOrManifest)
  if (cases.length === 0)
    throw new InputError(`${folderOrManifest}: No case is complete. ${skipped[0].id}: ${skipped[0].reason}`)
  const tables = Object.values(BATCH_FILES).map((name) => join(options.out, name))
  await protectInputs([folderOrManifest, ...cases.flatMap(foundPaths)], tables)
  const plan = planBatch(cases)
  const done: RunResult[][] = []
  const rows = (): BatchRow[] => plan.flatMap((planned, n) => rowsOf(planned, done.at(n)))
  await aboutFile(options.out, () => mkdir(options.out, { recursive: true }))
  try {
    for (const [n, planned] of plan.entries()) {
      const stage = `${subjectOf(planned)} (${n + 1} of ${plan.length})`
      const part = partOf(job, n / plan.length, (n + 1) / plan.length)
      checkpoint(part, stage, 0)
      done.push(
        await runSweep(planned, options, {
          ...part,
          onProgress: ({ fraction }) => part.onProgress({ stage, fraction }),
        }),
      )
    }
  } finally {
    await writeTables(rows(), skipped, options)
  }
  const results = rows()
  if (results.every(({ outcome }) => !outcome))
    throw new InputError(
      `No case could be assessed; ${tables[0]} gives every reason. The first: ${results[0].messages[0]}`,
    )
  return { notice: RESEARCH_NOTICE, results, skipped, ...compareMethods(results) }
}
