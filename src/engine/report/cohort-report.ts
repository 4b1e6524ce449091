import { methodInWords } from '../../core/assessment/method.ts'
import { compareMethods, type CohortRow } from '../../core/library/cohort.ts'
import type { SkippedCase } from '../../core/cases/found-case.ts'
import { counted, methodColumns, rankingInWords } from '../../core/display/cohort-words.ts'
import { html, type Content } from '../../core/display/markup.ts'
import { cohortPlots } from '../../core/display/plots/cohort-plots.ts'
import { CAUSE_WORDS, LATER_STAGE_WARNING, VERDICT_LOOK } from '../../core/display/verdict-look.ts'
import { intervalInWords, millimetres, percent, timeInWords } from '../../core/display/words.ts'
import { sweepNumbers } from './cohort-csv.ts'
import { htmlPage, list, paragraph, plotRow, section, table, type Column } from './page.ts'

/** A transform that was opened in the review is named after its file, which may name the patient. */
const OWN_CHOICE = 'Chosen in the review'

function verdictCell({ outcome, messages }: CohortRow): Content {
  if (!outcome) return messages.length > 0 ? 'Failed' : 'Not assessed'
  const { sign, title, colour } = VERDICT_LOOK[outcome.verdict]
  return html`<b style="color: ${colour}">${sign} ${title}</b>${outcome.cause && `: ${CAUSE_WORDS[outcome.cause]}`}`
}

function estimateCell({ outcome, ownCorrection }: CohortRow): Content {
  if (!outcome) return null
  const { estimatedMm, lowerMm, upperMm } = outcome
  return estimatedMm === null
    ? 'no evidence'
    : `${estimatedMm.toFixed(1)} (${intervalInWords([lowerMm ?? NaN, upperMm ?? NaN])})${ownCorrection ? ' (own residual)' : ''}`
}

function measuredCell({ outcome, fittedToLandmarks }: CohortRow): Content {
  if (!outcome) return null
  return outcome.measuredMm === null
    ? 'no landmarks'
    : `${millimetres(outcome.measuredMm)}${fittedToLandmarks ? ' (fit residual)' : ''}`
}

/** Unless identifiers are asked for, sweeps go by their numbers in the CSV, and no message is shown: those name files. */
export function renderCohortReport(
  given: readonly CohortRow[],
  skipped: readonly SkippedCase[],
  { includeIdentifiers = false }: { includeIdentifiers?: boolean },
): string {
  const numbers = sweepNumbers(given)
  const rows = includeIdentifiers
    ? given
    : given.map((row) => ({
        ...row,
        subject: `#${numbers.get(row.subject)}`,
        method: row.corrected ? OWN_CHOICE : row.method,
      }))
  const { methods, rankedOn } = compareMethods(rows)
  const failures = rows.filter(({ outcome, messages }) => !outcome && messages.length > 0)
  const outcomes = rows.flatMap(({ outcome }) => outcome ?? [])
  const tolerances = [...new Set(outcomes.map(({ toleranceMm }) => `${toleranceMm} mm`))]
  const columns: Column<CohortRow>[] = [
    { heading: 'Sweep', cell: ({ subject }) => subject },
    { heading: 'Stage', cell: ({ stage }) => stage },
    { heading: 'Registration', cell: ({ method }) => method },
    { heading: 'Verdict', cell: verdictCell },
    { heading: 'Estimated', cell: estimateCell, numeric: true },
    { heading: 'Coverage', cell: ({ outcome }) => outcome && percent(outcome.coverage), numeric: true },
    { heading: 'Measured', cell: measuredCell, numeric: true },
    ...(rows.some(({ review }) => review) ? [{ heading: 'Review', cell: ({ review }: CohortRow) => review }] : []),
  ]
  const omissions = [
    ...failures.map(({ subject, method, messages }) => `${subject}, ${method}: ${messages.join(' ')}`),
    ...skipped.map(({ id, reason }) => `${id}: ${reason}`),
  ]
  return htmlPage({
    title: 'Cohort summary',
    subtitle: [
      counted(numbers.size, 'sweep'),
      ...(outcomes.length > 0 ? [`Tolerance ${tolerances.join(', ')}`] : []),
      timeInWords(new Date().toISOString()),
    ].join(' · '),
    body: [
      section(
        'Registrations',
        table(methods, methodColumns(methods)),
        paragraph(
          'Errors are the mean ± standard deviation of the sweeps’ own means. ',
          methods.length > 1 && rankingInWords(rankedOn),
        ),
        rows.some(({ stage }) => stage !== 'before') && paragraph(LATER_STAGE_WARNING),
        plotRow(cohortPlots(rows)),
      ),
      section(
        'Sweeps',
        !includeIdentifiers && paragraph('Numbers are the sweep_number column of the CSV.'),
        table(rows, columns),
      ),
      omissions.length > 0 &&
        section(
          'Left out',
          paragraph(
            `${counted(failures.length, 'assessment')} failed, and ${counted(skipped.length, 'case')} could not be used.`,
          ),
          includeIdentifiers ? list(omissions) : paragraph('The CSV gives the reasons.'),
        ),
      outcomes.length > 0 &&
        section(
          'Method and known accuracy',
          [...new Set(outcomes.map(({ estimator }) => estimator))]
            .flatMap(methodInWords)
            .map((text) => paragraph(text)),
        ),
    ],
  })
}
