import { extent, nice, ticks } from 'd3-array'
import { svg, type Content, type Markup } from '../markup.ts'

export type Point = readonly [x: number, y: number]
export type Range = readonly [low: number, high: number]

export interface PlotOptions {
  /** Also the name that a screen reader gives the plot. */
  readonly title: string
  readonly xLabel: string
  readonly yLabel: string
  /** By default, round numbers that hold all the data. */
  readonly xRange?: Range
  readonly yRange?: Range
  /** Dashed lines to read the data against, such as a tolerance. */
  readonly guides?: readonly { readonly axis: 'x' | 'y'; readonly at: number; readonly label: string }[]
  /** Gives both axes one range, and draws the line y = x. */
  readonly diagonal?: boolean
  readonly width?: number
  readonly height?: number
}

/** From data to the drawing's coordinates. */
export interface Axes {
  readonly x: (value: number) => number
  readonly y: (value: number) => number
}

const MARGIN = { left: 54, right: 16, top: 30, bottom: 42 }
const LEGEND_ROW = 16
const TICKS = 5

export const isFinitePoint = ([x, y]: Point): boolean => Number.isFinite(x) && Number.isFinite(y)

export function roundRange(values: readonly number[]): Range {
  const [low = 0, high = 1] = extent(values.filter(Number.isFinite))
  // A positive quantity is shown from zero, unless that would flatten it.
  const start = low > 0 && (low < high / 2 || low === high) ? 0 : low
  return nice(start, high > start ? high : start + 1, TICKS)
}

function linear([low, high]: Range, from: number, to: number): (value: number) => number {
  return (value) => Math.round(10 * (from + ((value - low) / (high - low)) * (to - from))) / 10
}

function rangesOf(options: PlotOptions, points: readonly Point[]): [Range, Range] {
  const [xs, ys] = (['x', 'y'] as const).map((axis, index) => [
    ...points.map((point) => point[index]),
    ...(options.guides ?? []).filter((guide) => guide.axis === axis).map(({ at }) => at),
  ])
  const [xRange, yRange] = (options.diagonal ? [xs.concat(ys), xs.concat(ys)] : [xs, ys]).map(roundRange)
  return [options.xRange ?? xRange, options.yRange ?? yRange]
}

/**
 * Axes, labels and a legend around the marks that `draw` makes. Text and rules take the surrounding text's colour, and
 * there is no CSS, so one drawing suits a printed page and the dark window.
 */
export function plotFrame(
  options: PlotOptions & { readonly wholeY?: boolean },
  points: readonly Point[],
  draw: (axes: Axes) => Content,
  legend: readonly { readonly name: string; readonly symbol: (x: number, y: number) => Markup }[] = [],
): Markup {
  const { title, xLabel, yLabel, guides = [], width = 420, height = 300 } = options
  const [xRange, yRange] = rangesOf(options, points)
  const [left, right, top, bottom] = [MARGIN.left, width - MARGIN.right, MARGIN.top, height - MARGIN.bottom]
  const [x, y] = [linear(xRange, left, right), linear(yRange, bottom, top)]
  const fullHeight = height + legend.length * LEGEND_ROW
  const dashed = (path: string): Markup =>
    svg`<path d="${path}" stroke="currentColor" stroke-dasharray="5 4" opacity="0.7"/>`
  const [start, end] = [Math.max(xRange[0], yRange[0]), Math.min(xRange[1], yRange[1])]
  const xTicks = ticks(...xRange, TICKS).map(
    (tick) =>
      svg`<path d="M${x(tick)} ${bottom}v4" stroke="currentColor"/><text x="${x(tick)}" y="${bottom + 17}">${tick}</text>`,
  )
  const yTicks = ticks(...yRange, TICKS)
    .filter((tick) => !options.wholeY || Number.isInteger(tick))
    .map(
      (tick) =>
        svg`<path d="M${left} ${y(tick)}H${right}" stroke="currentColor" opacity="0.14"/><text x="${left - 6}" y="${y(tick) + 4}" text-anchor="end">${tick}</text>`,
    )
  const guideLines = guides.map(({ axis, at, label }) =>
    axis === 'x'
      ? svg`${dashed(`M${x(at)} ${top}V${bottom}`)}<text x="${x(at)}" y="${top - 3}" font-size="10">${label}</text>`
      : svg`${dashed(`M${left} ${y(at)}H${right}`)}<text x="${right}" y="${y(at) - 4}" font-size="10" text-anchor="end">${label}</text>`,
  )
  const legendRows = legend.map(({ name, symbol }, row) => {
    const middle = height + (row + 0.4) * LEGEND_ROW
    return svg`${symbol(left + 10, middle)}<text x="${left + 26}" y="${middle + 4}" text-anchor="start">${name}</text>`
  })
  return svg`<svg xmlns="http://www.w3.org/2000/svg" class="plot" role="img" aria-label="${title}" width="${width}" height="${fullHeight}" viewBox="0 0 ${width} ${fullHeight}" fill="currentColor" font-size="11" text-anchor="middle">
<text x="${left}" y="13" font-size="12" font-weight="600" text-anchor="start">${title}</text>
${yTicks}${xTicks}<path d="M${left} ${bottom}H${right}" stroke="currentColor"/>
<text x="${(left + right) / 2}" y="${height - 7}">${xLabel}</text>
<text transform="translate(12 ${(top + bottom) / 2}) rotate(-90)">${yLabel}</text>
${options.diagonal && dashed(`M${x(start)} ${y(start)}L${x(end)} ${y(end)}`)}${draw({ x, y })}${guideLines}${legendRows}
</svg>`
}
