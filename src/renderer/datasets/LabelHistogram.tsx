import type { ReactNode } from 'react'
import { distributionOf } from '../../core/curation/summary.ts'
import { colourAt, cssColour, ERROR_SCALE } from '../../core/display/colour-scales.ts'
import { histogramPlot } from '../../core/display/plots/histogram-plot.ts'
import { intervalInWords, millimetres } from '../../core/display/words.ts'
import { Plot } from '../shell/Plot.tsx'
import { Note } from '../shell/Section.tsx'

interface LabelHistogramProps {
  readonly title: string
  readonly errorsMm: number[]
  readonly counted?: string
  readonly markMm?: number
  /** For plots that are compared, the largest error in any of them. */
  readonly reachMm?: number
  readonly width?: number
}

export function LabelHistogram({
  title,
  errorsMm,
  counted = 'Patches',
  markMm,
  reachMm = 0,
  width = 380,
}: LabelHistogramProps): ReactNode {
  const distribution = distributionOf(errorsMm)
  if (!distribution) return null
  const { meanMm, maxMm, percentilesMm } = distribution
  const markup = histogramPlot(errorsMm, {
    title,
    xLabel: 'Error, mm',
    yLabel: counted,
    xRange: [0, 5 * Math.ceil(Math.max(ERROR_SCALE.maxMm, maxMm, reachMm) / 5)],
    colourOf: (mm) => cssColour(colourAt(ERROR_SCALE, mm)),
    guides: markMm === undefined ? [] : [{ axis: 'x', at: markMm, label: 'shown' }],
    width,
    height: 210,
  })
  return (
    <div>
      <Plot markup={markup} />
      <Note>
        Mean {millimetres(meanMm)}, median {millimetres(percentilesMm[2])}; 90% from{' '}
        {intervalInWords([percentilesMm[0], percentilesMm[4]])}
      </Note>
    </div>
  )
}
