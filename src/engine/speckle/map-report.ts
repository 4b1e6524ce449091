import { cssGradient } from '../../core/display/colour-scales.ts'
import { html, type Content } from '../../core/display/markup.ts'
import type { Picture } from '../../core/display/slice-pictures.ts'
import { SIGNALS } from '../../core/speckle/choices.ts'
import { fitPlot } from '../../core/speckle/display/fit-plot.ts'
import { LAYERS, legendLabels, TEXTURE_KEY } from '../../core/speckle/display/layers.ts'
import { aspectOf, bModePicture, mapPicture } from '../../core/speckle/display/pictures.ts'
import type { SetEstimate } from '../../core/speckle/estimate-region.ts'
import { compare, estimateInWords } from '../../core/speckle/estimate.ts'
import type { WINDOW_FLAGS } from '../../core/speckle/map/flags.ts'
import type { SpeckleMap } from '../../core/speckle/map/map-frame.ts'
import type { Windows } from '../../core/speckle/map/windows.ts'
import type { Region } from '../../core/speckle/settings.ts'
import type { Frame } from '../../core/speckle/signal/frame.ts'
import type { RecordingInfo } from '../../core/speckle/signal/recording.ts'
import { PARAMETER_NAMES, PARAMETERS } from '../../core/speckle/statistics/parameters.ts'
import { facts, htmlPage, list, paragraph, plotRow, section, table } from '../report/page.ts'
import { encodePng, pngDataUrl } from '../report/png.ts'

export interface MapSummary extends Windows {
  readonly version: 1
  readonly recording: RecordingInfo
  readonly frames: number[]
  readonly model: string
  readonly weightSamples: number
  readonly flags: typeof WINDOW_FLAGS
  readonly files: string[]
  readonly warnings: string[]
}

export interface MeasuredRegion {
  readonly region: Region
  readonly estimate: SetEstimate
  readonly amplitudes: Float32Array
}

const SIDE_PX = 288
const STYLE = html`<style>
.maps { display: grid; grid-template-columns: repeat(3, 1fr); gap: 16px }
.maps figure { margin: 0 }
.maps img { width: 100% }
.legend { display: flex; justify-content: space-between; padding-top: 12px; font-size: 12px }
</style>`

function figure(title: string, picture: Picture, legend?: Content): Content {
  return html`<figure><figcaption>${title}</figcaption><img alt="${title}" src="${pngDataUrl(encodePng(picture))}" />${legend}</figure>`
}

function regionsSection(regions: readonly MeasuredRegion[]): Content {
  const estimates = regions.map(({ estimate }) => estimate)
  const [first, second] = estimates
  return section(
    'Regions',
    table(regions, [
      { heading: 'Region', cell: ({ estimate }) => estimate.name },
      {
        heading: 'Place',
        cell: ({ region }) =>
          `${region.ellipse ? 'Ellipse in samples' : 'Samples'} ${region.samples.join(':')}, lines ${region.lines.join(':')}`,
      },
      ...PARAMETERS.map((name) => ({
        heading: `${PARAMETER_NAMES[name]} (90% interval)`,
        cell: ({ estimate }: MeasuredRegion) => estimateInWords(name, estimate[name]),
      })),
      { heading: 'Independent samples', cell: ({ estimate }) => estimate.independentSamples, numeric: true },
    ]),
    second &&
      list(
        PARAMETERS.map(
          (name) => `${PARAMETER_NAMES[name]}, ${second.name} against ${first.name}: ${compare(first, second)[name]}.`,
        ),
      ),
    list(estimates.flatMap(({ name, warnings }) => warnings.map((warning) => `${name}: ${warning}`))),
    plotRow(regions.map(({ estimate, amplitudes }) => fitPlot(estimate.name, amplitudes, estimate))),
  )
}

/** Shows the first of the frames that were mapped. */
export function mapReport(
  name: string,
  summary: MapSummary,
  frame: Frame,
  map: SpeckleMap,
  regions: readonly MeasuredRegion[],
): string {
  const { recording, window, step, frames } = summary
  const bMode = bModePicture(frame, aspectOf(recording), SIDE_PX)
  const figures = LAYERS.map((layer) =>
    figure(
      layer.title,
      mapPicture(bMode, recording, map, layer, 1),
      html`<div class="legend" style="background: ${cssGradient(layer)} top / 100% 10px no-repeat">${legendLabels(layer).map((label) => html`<span>${label}</span>`)}</div>`,
    ),
  )
  const about = facts([
    ['Signal', `${SIGNALS[recording.signal]}, ${recording.samples} samples × ${recording.lines} lines`],
    ['Window', `${window.samples} samples × ${window.lines} lines, moved by ${step.samples} and ${step.lines}`],
    ['Model', `${summary.model}, ${summary.weightSamples} weight samples`],
  ])
  const body = [
    section('Recording', about, list(summary.warnings), html`<div class="maps">${figure('B-mode', bMode)}</div>`),
    section(`Maps of frame ${frames[0]}`, paragraph(TEXTURE_KEY), html`<div class="maps">${figures}</div>`),
    regions.length > 0 && regionsSection(regions),
  ]
  return htmlPage({ title: 'Homodyned-K maps', subtitle: name, head: STYLE, body })
}
