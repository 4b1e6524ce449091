import { join } from 'node:path'
import { testSets, type Evaluation } from '../../core/evaluation/evaluation.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { toCsv, type CsvCell } from '../files/csv.ts'
import { renderEvaluationReport } from './evaluation-report.ts'

const EVALUATION_VERSION = 1

export const EVALUATION_FILES = { report: 'report.html', results: 'results.csv', predictions: 'predictions.csv' }

export interface EvaluationSummary {
  readonly version: number
  readonly report: string
  readonly warnings: readonly string[]
  /** A row for each test set and method. */
  readonly results: readonly Readonly<Record<string, CsvCell>>[]
}

export async function writeEvaluation(folder: string, evaluation: Evaluation): Promise<EvaluationSummary> {
  const sets = testSets(evaluation)
  const results = sets.flatMap(({ title, protocol, sampling, scores }) =>
    scores.map(({ method, accuracy, againstFirst }) => ({
      testSet: title,
      protocol,
      sampling,
      method: method.name,
      ...accuracy,
      pairedDifferenceMm: againstFirst?.difference ?? null,
      pairedT: againstFirst?.t ?? null,
      pairedP: againstFirst?.p ?? null,
    })),
  )
  const predictions = evaluation.methods.flatMap(({ name, answers }) =>
    answers.map((answer, n) => ({
      method: name,
      ...evaluation.patches[n],
      errorMm: answer?.errorMm,
      uncertaintyMm: answer?.spreadMm,
      lowerMm: answer?.intervalMm?.[0],
      upperMm: answer?.intervalMm?.[1],
    })),
  )
  const report = join(folder, EVALUATION_FILES.report)
  await writeAtomically(join(folder, EVALUATION_FILES.results), toCsv(results))
  await writeAtomically(join(folder, EVALUATION_FILES.predictions), toCsv(predictions))
  await writeAtomically(report, renderEvaluationReport(evaluation, sets))
  return { version: EVALUATION_VERSION, report, warnings: evaluation.warnings, results }
}
