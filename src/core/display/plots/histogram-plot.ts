import { svg, type Markup } from '../markup.ts'
import { isFinitePoint, plotFrame, roundRange, type PlotOptions, type Point, type Range } from './plot-frame.ts'
import { curve, seriesColour } from './series-plots.ts'

export interface HistogramOptions extends PlotOptions {
  readonly bins?: number
  /** What a bar's height is: by default, a count. */
  readonly heights?: 'count' | 'percent' | 'density'
  /** A bar's colour, from the value at its middle. */
  readonly colourOf?: (value: number) => string
  /** Drawn over the bars, such as a fitted density. */
  readonly curve?: readonly Point[]
}

/** Counts in equal bins. Values beyond the range join the outer bins, so none is hidden; NaN is left out. */
export function binCounts(values: ArrayLike<number>, [low, high]: Range, bins: number): number[] {
  const counts = Array.from({ length: bins }, () => 0)
  for (let n = 0; n < values.length; n++) {
    const bin = Math.floor(((values[n] - low) / (high - low)) * bins)
    if (!Number.isNaN(bin)) counts[Math.min(bins - 1, Math.max(0, bin))]++
  }
  return counts
}

export function histogramPlot(values: ArrayLike<number>, options: HistogramOptions): Markup {
  const { bins = 20, heights = 'count', colourOf = () => seriesColour(0), guides = [] } = options
  const xRange =
    options.xRange ??
    roundRange([...Array.from(values), ...guides.flatMap(({ axis, at }) => (axis === 'x' ? [at] : []))])
  const counts = binCounts(values, xRange, bins)
  const width = (xRange[1] - xRange[0]) / bins
  const total = counts.reduce((sum, count) => sum + count) || 1
  const unit = { count: 1, percent: 100 / total, density: 1 / (total * width) }[heights]
  const bars = counts.map((count, bin): Point => [xRange[0] + bin * width, count * unit])
  const fitted = (options.curve ?? []).filter(isFinitePoint)
  return plotFrame({ ...options, xRange, wholeY: heights === 'count' }, [[0, 0], ...bars, ...fitted], ({ x, y }) => [
    bars.map(
      ([start, height]) =>
        height > 0 &&
        svg`<path d="M${x(start)} ${y(0)}V${y(height)}H${x(start + 0.94 * width)}V${y(0)}z" fill="${colourOf(start + width / 2)}"/>`,
    ),
    fitted.length > 0 &&
      curve(
        1,
        fitted.map((point) => [x(point[0]), y(point[1])]),
      ),
  ])
}
