import { join } from 'node:path'
import { verdictInCapitals } from '../core/display/verdict-look.ts'
import { intervalInWords, millimetres, rasInWords } from '../core/display/words.ts'
import type { PointEstimate } from '../core/assessment/assessment.ts'
import type { AssessmentJson } from '../engine/assess/assessment-json.ts'
import { OUTPUT_NAMES } from '../engine/assess/write-assessment.ts'

const estimateInWords = ({ errorMm, intervalMm }: PointEstimate): string =>
  errorMm === null || !intervalMm ? 'no evidence' : `${millimetres(errorMm)} (${intervalInWords(intervalMm)})`

export function printAssessment(result: AssessmentJson, folder: string): void {
  const { reasons, nextStep, warnings, landmarks, points, notice } = result
  const paragraphs = [
    [verdictInCapitals(result), ...reasons, `Next: ${nextStep}`],
    warnings.map((warning) => `Warning: ${warning}`),
    landmarks.map(
      ({ label, measuredMm, estimate }, n) =>
        `Landmark ${label || n + 1}: measured ${millimetres(measuredMm)}, estimated ${estimateInWords(estimate)}`,
    ),
    points.map((point) => `At ${rasInWords(point.ras)}: ${estimateInWords(point)}`),
    [`Report: ${join(folder, OUTPUT_NAMES.report)}`, notice],
  ]
  console.log(
    paragraphs
      .filter((lines) => lines.length > 0)
      .map((lines) => lines.join('\n'))
      .join('\n\n'),
  )
}
