import { SIGNALS } from '../../core/speckle/choices.ts'
import type { SetEstimate } from '../../core/speckle/estimate-region.ts'
import { estimateInWords } from '../../core/speckle/estimate.ts'
import type { RecordingInfo } from '../../core/speckle/signal/recording.ts'
import { PARAMETER_NAMES, PARAMETERS } from '../../core/speckle/statistics/parameters.ts'
import type { FileEstimates } from '../../engine/speckle/estimate-file.ts'
import type { MapSummary } from '../../engine/speckle/map-report.ts'
import type { StudySummary } from '../../engine/speckle/reproduce.ts'

const LABEL_WIDTH = 9

const label = (name: (typeof PARAMETERS)[number]): string => `  ${PARAMETER_NAMES[name].padEnd(LABEL_WIDTH)}`
const parts = ({ epistemic, aleatoric }: { epistemic: number; aleatoric: number }): string =>
  `epistemic ${epistemic.toFixed(3)}, aleatoric ${aleatoric.toFixed(3)}`
const warned = (warnings: readonly string[], indent = ''): string[] =>
  warnings.map((warning) => `${indent}Warning: ${warning}`)
const layout = ({ signal, samples, lines, frames }: RecordingInfo): string =>
  `${SIGNALS[signal]}: ${samples} samples × ${lines} lines × ${frames} frames or sets`

function setAsText(set: SetEstimate): string[] {
  const ratio = set.k.bound ? '' : `; power ratio ${set.powerRatio.toFixed(2)}`
  return [
    `${set.name.replace(/\p{Cc}/gu, ' ')}: ${set.samples} samples, worth ${set.independentSamples} independent ones`,
    ...PARAMETERS.map(
      (name) => `${label(name)}${estimateInWords(name, set[name])}; ${parts(set[name])}${name === 'k' ? ratio : ''}`,
    ),
    ...warned(set.warnings, '  '),
  ]
}

export function estimatesAsText({ recording, estimates, repeats, warnings }: FileEstimates): string {
  const repeated = repeats && [
    `Over all ${repeats.count}, if they are of one tissue:`,
    ...PARAMETERS.map((name) => {
      const { mean, total, interquartile } = repeats[name]
      const quartiles = interquartile.map((end) => end.toFixed(2)).join(' to ')
      return `${label(name)}mean ${mean.toFixed(2)}, interquartile ${quartiles}; ${parts(repeats[name])}, total ${total.toFixed(3)}`
    }),
  ]
  return [
    `${layout(recording)}. Brackets hold 90% intervals.`,
    ...estimates.flatMap(setAsText),
    ...(repeated ?? []),
    ...warned(warnings),
  ].join('\n')
}

export function mapAsText({ recording, window, rows, columns, warnings }: MapSummary, out: string): string {
  return [
    layout(recording),
    `${rows} × ${columns} windows a frame, each of ${window.samples} samples × ${window.lines} lines`,
    ...warned(warnings),
    `The maps and report.html are in ${out}.`,
  ].join('\n')
}

export function studyAsText({ levels, report }: StudySummary): string {
  const rows = levels.flatMap(({ snrDb, accuracy, xuRmse, correlations }) => [
    snrDb === null ? 'No noise' : `${snrDb} dB`,
    ...PARAMETERS.map(
      (name) =>
        `${label(name)}RMSE ${accuracy[name].rmse.toFixed(3)} (XU ${xuRmse[name].toFixed(3)}); r with the error: ${parts(correlations[name])}`,
    ),
  ])
  return [...rows, `The report is ${report}.`].join('\n')
}
