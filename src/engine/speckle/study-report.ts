import type { Content } from '../../core/display/markup.ts'
import { scatterPlot } from '../../core/display/plots/series-plots.ts'
import { WEIGHT_SAMPLES } from '../../core/speckle/choices.ts'
import { PARAMETER_NAMES, PARAMETERS, type Parameter } from '../../core/speckle/statistics/parameters.ts'
import { REALISATIONS, type NoiseLevel, type PhantomRow, type Study } from '../../core/speckle/study/study.ts'
import { htmlPage, paragraph, plotRow, section, table, type Column } from '../report/page.ts'

const PARTS = ['epistemic', 'aleatoric'] as const

const levelName = ({ snrDb }: NoiseLevel): string => (snrDb === null ? 'No noise' : `${snrDb} dB`)

function figures<Row>(heading: string, value: (row: Row) => number, digits = 3): Column<Row> {
  return { heading, cell: (row) => value(row).toFixed(digits), numeric: true }
}

function byLevel(
  levels: readonly NoiseLevel[],
  columnsOf: (name: Parameter, title: string) => Column<NoiseLevel>[],
): Content {
  return table(levels, [
    { heading: 'SNR', cell: levelName },
    ...PARAMETERS.flatMap((name) => columnsOf(name, PARAMETER_NAMES[name])),
  ])
}

function figureTwo(levels: readonly NoiseLevel[]): Content {
  const noisy = levels.filter(({ snrDb }) => snrDb !== null)
  return PARAMETERS.map((name, row) =>
    plotRow(
      PARTS.map((part, column) =>
        scatterPlot(
          noisy.map((level) => ({
            name: levelName(level),
            points: level.cells[name].map((cell) => [cell[part], cell.error]),
          })),
          {
            title: `(${'abcd'[2 * row + column]}) ${PARAMETER_NAMES[name]}`,
            xLabel: `Uncertainty, ${part}`,
            yLabel: 'Error (RMSE)',
            diagonal: part === 'aleatoric',
          },
        ),
      ),
    ),
  )
}

function tableTwo(phantoms: readonly PhantomRow[]): Content {
  return table(phantoms, [
    { heading: 'Simulated phantom', cell: ({ name }) => name },
    figures('True log₁₀ α', ({ truth }) => truth, 2),
    figures('Patches', ({ patches }) => patches, 0),
    figures('Epistemic', ({ epistemic }) => epistemic),
    figures('Aleatoric', ({ aleatoric }) => aleatoric),
    figures('Total', ({ total }) => total),
    {
      heading: 'Interquartile range',
      cell: ({ interquartile }) => `[${interquartile.map((end) => end.toFixed(3)).join(', ')}]`,
      numeric: true,
    },
  ])
}

export function studyReport({ levels, phantoms, samples, noise, seed }: Study, model: string): string {
  const average = (level: NoiseLevel, name: Parameter, part: 'epistemic' | 'aleatoric' | 'total'): number =>
    level.cells[name].reduce((sum, cell) => sum + cell[part], 0) / level.cells[name].length
  const body = [
    section(
      'Method',
      paragraph(
        `The study of Ameri et al. 2024, run on the ${model}: 31 × 11 tissues, ${REALISATIONS} sets of ${samples} samples from each, and ${WEIGHT_SAMPLES} weight samples. `,
        `Rayleigh noise is added ${noise === 'envelope' ? 'to the envelope' : 'as complex noise, before detection'}. The seed is ${seed}.`,
      ),
    ),
    section(
      'Table I: correlation between error and uncertainty',
      paragraph("Pearson's r over the 341 tissues. With that many, |r| above 0.14 has p < 0.01."),
      byLevel(levels, (name, title) =>
        PARTS.map((part) => figures(`${title}, ${part}`, ({ correlations }) => correlations[name][part], 2)),
      ),
    ),
    section('Figure 2: error against uncertainty', figureTwo(levels)),
    section(
      'The lower bound',
      paragraph(
        'No point of (b) or (d) lies below the dashed line, because RMSE² = bias² + aleatoric². So the aleatoric uncertainty bounds the RMSE of repeated estimates from below, without the truth being known. ',
        'It says nothing of the error of one estimate. The table gives the mean uncertainties; the total is that of equation (3).',
      ),
      byLevel(levels, (name, title) =>
        [...PARTS, 'total' as const].map((part) => figures(`${title}, ${part}`, (level) => average(level, name, part))),
      ),
    ),
    section(
      'Accuracy, beside the XU estimator',
      paragraph(
        'Neither estimator models the noise, so it shows as bias. Coverage is of the 90% intervals, each from a single set.',
      ),
      byLevel(levels, (name, title) => [
        figures(`${title}, RMSE`, ({ accuracy }) => accuracy[name].rmse),
        figures(`${title}, XU's RMSE`, ({ xuRmse }) => xuRmse[name]),
        figures(`${title}, coverage %`, ({ accuracy }) => 100 * accuracy[name].coverage, 1),
      ]),
    ),
    section(
      'Table II: simulated phantoms',
      paragraph(
        "The paper's procedure on simulated phantoms, since its recordings are not available. Each patch has 4,096 attenuated samples, four to a resolution cell.",
      ),
      tableTwo(phantoms),
    ),
  ]
  return htmlPage({ title: 'Homodyned-K uncertainty study', subtitle: 'All data are simulated.', body })
}
