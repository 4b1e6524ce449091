import { distributionOf } from '../../core/curation/summary.ts'
import { html, type Content } from '../../core/display/markup.ts'
import { histogramPlot } from '../../core/display/plots/histogram-plot.ts'
import { scatterPlot } from '../../core/display/plots/series-plots.ts'
import { percent } from '../../core/display/words.ts'
import { accuracyOf, relations, type Accuracy } from '../../core/evaluation/accuracy.ts'
import type { Evaluation, Score, TestSet } from '../../core/evaluation/evaluation.ts'
import { PUBLISHED } from '../../core/evaluation/published.ts'
import { binned } from '../../core/evaluation/statistics.ts'
import { facts, htmlPage, list, paragraph, plotRow, section, table, type Column } from '../report/page.ts'

const NONE = '–'
const fixed = (value: number | null): string => value?.toFixed(2) ?? NONE
const pInWords = (p: number): string => (p < 1e-4 ? 'p < 0.0001' : `p = ${p.toPrecision(2)}`)
const METHOD: Column<Score> = { heading: 'Method', cell: ({ method }) => method.name }

function figure(heading: string, cell: (accuracy: Accuracy, score: Score) => Content): Column<Score> {
  return { heading, numeric: true, cell: (score) => cell(score.accuracy, score) }
}

function paperColumn(
  { protocol, scores }: TestSet,
  heading: string,
  entry: keyof (typeof PUBLISHED)['baseline-cnn'],
): Column<Score>[] {
  if (protocol !== 'bspline' || !scores.some(({ method }) => method.published)) return []
  return [figure(heading, (_, { method }) => method.published && PUBLISHED[method.published][entry])]
}

function accuracyTable(set: TestSet): Content {
  return table(set.scores, [
    METHOD,
    figure('Answered', ({ answered }) => answered),
    figure('Absolute error, mm', (of) =>
      of.answered ? `${fixed(of.meanAbsoluteErrorMm)} ± ${fixed(of.deviationMm)}` : NONE,
    ),
    figure('Correlation', ({ r, p }) => (p === null ? NONE : html`${fixed(r)}<br />${pInWords(p)}`)),
    figure('Paired t-test against the first, mm', (_, { againstFirst: test }) =>
      test ? html`${test.difference > 0 && '+'}${fixed(test.difference)}<br />${pInWords(test.p)}` : NONE,
    ),
    figure('In the 90% interval', ({ coverage }) => (coverage === null ? NONE : percent(coverage))),
    ...(set.sampling === 'sweep' ? [] : paperColumn(set, 'The paper', set.sampling)),
  ])
}

function patientTable({ scores }: TestSet): Content {
  const patients = [...new Set(scores[0].outcomes.map(({ patient }) => patient))]
  const plotted = scores.filter(({ method }) => !method.control)
  return table(patients, [
    { heading: 'Mean absolute error, mm', cell: (patient) => patient },
    ...plotted.map(({ method, outcomes }) => ({
      heading: method.name,
      numeric: true,
      cell: (patient: string) =>
        fixed(accuracyOf(outcomes.filter((outcome) => outcome.patient === patient)).meanAbsoluteErrorMm),
    })),
  ])
}

function uncertaintyTable(set: TestSet): Content {
  const doubting = set.scores.filter(({ method, accuracy }) => !method.control && accuracy.uncertaintyErrorR !== null)
  if (doubting.length === 0) return null
  return table(doubting, [
    { ...METHOD, heading: 'Correlation of uncertainty' },
    figure('With absolute error', (of) => fixed(of.uncertaintyErrorR)),
    figure('Binned by 20', (of) => fixed(of.uncertaintyErrorBinnedR)),
    figure('With mutual information', (of) => fixed(of.informationUncertaintyR)),
    figure('Binned by 20', (of) => fixed(of.informationUncertaintyBinnedR)),
    ...(set.sampling === 'landmarks' ? paperColumn(set, 'The paper, binned', 'uncertainty') : []),
  ])
}

function plots({ method, outcomes }: Score): Content {
  const { estimate, doubt, information } = relations(outcomes)
  if (method.control || estimate.length === 0) return null
  const UNCERTAINTY = 'Uncertainty, mm'
  return [
    html`<h3>${method.name}</h3>`,
    plotRow(
      scatterPlot([{ points: estimate }], {
        title: 'Estimated against true error',
        xLabel: 'True error, mm',
        yLabel: 'Estimated error, mm',
        diagonal: true,
      }),
      doubt.length > 0 &&
        scatterPlot([{ points: binned(doubt) }], {
          title: 'Absolute error against uncertainty, binned',
          xLabel: UNCERTAINTY,
          yLabel: 'Absolute error, mm',
        }),
      information.length > 0 &&
        scatterPlot([{ points: binned(information) }], {
          title: 'Uncertainty against information, binned',
          xLabel: 'Mutual information, bits',
          yLabel: UNCERTAINTY,
        }),
    ),
  ]
}

function setSection(set: TestSet): Content {
  const errors = set.scores[0].outcomes.map(({ trueMm }) => trueMm)
  const { count, meanMm, minMm, maxMm, percentilesMm } = distributionOf(errors)!
  return section(
    set.title,
    paragraph(
      `${count} patches, whose true error has a mean of ${fixed(meanMm)} mm and a median of ${fixed(percentilesMm[2])} mm, ` +
        `and runs from ${fixed(minMm)} to ${fixed(maxMm)} mm.`,
    ),
    accuracyTable(set),
    patientTable(set),
    uncertaintyTable(set),
    plotRow(histogramPlot(errors, { title: 'True errors', xLabel: 'True error, mm', yLabel: 'Patches' })),
    set.scores.map(plots),
  )
}

export function renderEvaluationReport({ patches, methods, warnings }: Evaluation, sets: readonly TestSet[]): string {
  const patients = new Set(patches.map(({ patient }) => patient))
  return htmlPage({
    title: 'Evaluation of error estimators',
    subtitle: `Test patients: ${[...patients].join(', ')}`,
    body: [
      warnings.length > 0 && section('Warnings', list(warnings)),
      section(
        'Methods',
        facts(methods.map(({ name, description }) => [name, description])),
        paragraph(
          "In the paper's terms, the first table of each section is Table 1, the plots are Figures 4 and 5, and patches " +
            'near the landmarks are its shifted-patch test. Each figure is over the patches that the method answered. ' +
            'As in the paper, the p-values treat patches as independent. Patches of one patient are not, so they ' +
            'overstate the evidence: compare the patients too. Binning raises a correlation, so both forms are given.',
        ),
      ),
      sets.map(setSection),
    ],
  })
}
