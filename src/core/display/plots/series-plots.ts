import { svg, type Markup } from '../markup.ts'
import { isFinitePoint, plotFrame, type PlotOptions, type Point, type Range } from './plot-frame.ts'

export interface Series {
  /** Named series are listed in a legend. */
  readonly name?: string
  /** Those that are not finite are left out. */
  readonly points: readonly Point[]
  /** For each point, an interval of y. */
  readonly intervals?: readonly Range[]
  /** For each point, what is shown on hovering over it. */
  readonly labels?: readonly string[]
}

/** Okabe and Ito's colour-blind-safe colours, each with a shape and a dash so that colour is never the only cue. */
const STYLES = [
  { colour: '#2b8fd0', shape: 'm-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0', dash: 'none' },
  { colour: '#e69f00', shape: 'm-2.7-2.7h5.4v5.4h-5.4z', dash: '7 3' },
  { colour: '#009e73', shape: 'm0-3.8l3.6 6.4h-7.2z', dash: '2 3' },
  { colour: '#cc79a7', shape: 'm0-4l4 4l-4 4l-4-4z', dash: '9 3 2 3' },
  { colour: '#d55e00', shape: 'm0 3.8l3.6-6.4h-7.2z', dash: '12 4' },
]

// Colours and shapes fall out of step after the first round, so 25 series stay distinct.
function styleOf(index: number): (typeof STYLES)[number] {
  const round = Math.floor(index / STYLES.length)
  return { ...STYLES[(index + round) % STYLES.length], colour: STYLES[index % STYLES.length].colour }
}

export const seriesColour = (index: number): string => styleOf(index).colour

function marker(index: number, x: number, y: number, label?: string): Markup {
  return svg`<path d="M${x} ${y}${styleOf(index).shape}" fill="${seriesColour(index)}">${label && svg`<title>${label}</title>`}</path>`
}

export function curve(index: number, points: readonly Point[]): Markup {
  return svg`<polyline points="${points.join(' ')}" fill="none" stroke="${seriesColour(index)}" stroke-width="2" stroke-dasharray="${styleOf(index).dash}"/>`
}

function extremes(series: readonly Series[]): Point[] {
  return series
    .flatMap(({ points, intervals }) =>
      points.flatMap(([x, y], n) => [y, ...(intervals?.[n] ?? [])].map((value): Point => [x, value])),
    )
    .filter(isFinitePoint)
}

function legendOf(
  series: readonly Series[],
  symbol: (index: number, x: number, y: number) => Markup,
): Parameters<typeof plotFrame>[3] {
  return series.flatMap(({ name }, index) => (name ? [{ name, symbol: (x, y) => symbol(index, x, y) }] : []))
}

/** Intervals are drawn as error bars. */
export function scatterPlot(series: readonly Series[], options: PlotOptions): Markup {
  return plotFrame(
    options,
    extremes(series),
    ({ x, y }) =>
      series.map(({ points, intervals, labels }, index) => {
        const marks = points.map(
          (point, n) =>
            isFinitePoint(point) && [
              intervals &&
                svg`<path d="M${x(point[0])} ${y(intervals[n][0])}V${y(intervals[n][1])}" stroke="${seriesColour(index)}" opacity="0.5"/>`,
              marker(index, x(point[0]), y(point[1]), labels?.[n]),
            ],
        )
        return svg`<g fill-opacity="${points.length > 300 ? 0.3 : 0.9}">${marks}</g>`
      }),
    legendOf(series, marker),
  )
}

/** Intervals are drawn as a band. */
export function linePlot(series: readonly Series[], options: PlotOptions): Markup {
  return plotFrame(
    options,
    extremes(series),
    ({ x, y }) =>
      series.map(({ points, intervals }, index) => {
        const placed = (yOf: (n: number) => number): Point[] =>
          points.map((point, n): Point => [x(point[0]), y(yOf(n))]).filter(isFinitePoint)
        const line = placed((n) => points[n][1])
        const band = intervals && [...placed((n) => intervals[n][0]), ...placed((n) => intervals[n][1]).toReversed()]
        return [
          band && svg`<polygon points="${band.join(' ')}" fill="${seriesColour(index)}" opacity="0.2"/>`,
          line.length === 1 ? marker(index, ...line[0]) : curve(index, line),
        ]
      }),
    legendOf(series, (index, x, y) =>
      curve(index, [
        [x - 10, y],
        [x + 10, y],
      ]),
    ),
  )
}
