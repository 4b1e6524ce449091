import { range } from 'd3-array'
import type { Markup } from '../../display/markup.ts'
import { histogramPlot } from '../../display/plots/histogram-plot.ts'
import type { SetEstimate } from '../estimate-region.ts'
import { density } from '../statistics/density.ts'
import { meanIntensity, perParameter } from '../statistics/parameters.ts'

const [LARGEST, BINS] = [3.5, 50]

/** The histogram of `normalised` amplitudes, under the density that was fitted to them. */
export function fitPlot(title: string, amplitudes: Float32Array, estimate: SetEstimate): Markup {
  const tissue = perParameter((name) => estimate[name].value)
  const [densityAt, scale] = [density(tissue), Math.sqrt(meanIntensity(tissue))]
  return histogramPlot(amplitudes, {
    title,
    xLabel: 'Amplitude over its root mean square',
    yLabel: 'Density',
    xRange: [0, LARGEST],
    bins: BINS,
    heights: 'density',
    curve: range(LARGEST / BINS / 2, LARGEST, LARGEST / BINS).map((amplitude) => [
      amplitude,
      scale * densityAt(scale * amplitude),
    ]),
    width: 380,
    height: 200,
  })
}
