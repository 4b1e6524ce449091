import type { ErrorMap } from '../../assessment/assessment.ts'
import { colourAt, cssColour, ERROR_SCALE } from '../colour-scales.ts'
import type { Markup } from '../markup.ts'
import { histogramPlot } from './histogram-plot.ts'

/** The error wherever there is evidence, in the overlay's colours, on an axis that grows in steps of 5 mm. */
export function errorHistogram(
  { errorMm }: ErrorMap,
  toleranceMm: number,
  size: { width?: number; height?: number } = {},
): Markup {
  let largest = Math.max(ERROR_SCALE.maxMm, toleranceMm)
  for (let index = 0; index < errorMm.length; index++) if (errorMm[index] > largest) largest = errorMm[index]
  return histogramPlot(errorMm, {
    title: 'Estimated error',
    xLabel: 'Error, mm',
    yLabel: '% of the volume with evidence',
    xRange: [0, 5 * Math.ceil(largest / 5)],
    bins: 40,
    heights: 'percent',
    colourOf: (valueMm) => cssColour(colourAt(ERROR_SCALE, valueMm)),
    guides: [{ axis: 'x', at: toleranceMm, label: 'tolerance' }],
    ...size,
  })
}
