import { describe, expect, test } from 'vitest'
import { IDENTITY } from '../geometry/affine.ts'
import { colourAt, ERROR_SCALE, UNCERTAINTY_SCALE } from './colour-scales.ts'
import { html } from './markup.ts'
import { binCounts, histogramPlot } from './plots/histogram-plot.ts'
import { linePlot, scatterPlot } from './plots/series-plots.ts'
import { brightness, defaultWindowLevel } from './window-level.ts'
import { directionInWords, orientationLabel, percent } from './words.ts'

const volumeOf = (values) => ({ size: [values.length, 1, 1], voxelToRas: IDENTITY, voxels: Float32Array.from(values) })

test.each([ERROR_SCALE, UNCERTAINTY_SCALE])('$title can be read by lightness alone', (scale) => {
  const luminance = scale.ticksMm.map((tick) => {
    const [red, green, blue] = colourAt(scale, tick).map((channel) => (channel / 255) ** 2.2)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
  })
  luminance.slice(1).forEach((value, n) => expect(value).toBeGreaterThan(luminance[n]))
  expect(colourAt(scale, 1000)).toEqual(scale.colours.at(-1))
})

test('the default window ignores empty voxels and outliers', () => {
  const values = Array.from({ length: 10_000 }, (_, n) => (n % 2 ? 0 : 100 + (n % 100)))
  values[2] = 1e6
  values[4] = NaN
  const { window, level } = defaultWindowLevel(volumeOf(values))
  expect(window).toBeCloseTo(98, -1)
  expect(level).toBeCloseTo(149, -1)
  expect(brightness(7, defaultWindowLevel(volumeOf([0, 7, 7])))).toBe(1)
  expect(brightness(0, defaultWindowLevel(volumeOf([0, 0])))).toBe(0)
})

test('directions are the patient’s', () => {
  expect(directionInWords([0.3, 4.2, 0])).toBe('MRI lies 4 mm anterior')
  expect(directionInWords([-2, 0, -5])).toBe('MRI lies 5 mm inferior, 2 mm left')
  expect(directionInWords([0.2, 0.2, -0.4])).toBe('MRI lies within 1 mm')
  expect(orientationLabel([1, 0.1, 0])).toBe('R')
  expect(orientationLabel([0, -0.8, 0.6])).toBe('PS')
  expect([0.799, 0.29].map(percent)).toEqual(['79%', '29%'])
})

test('text stays text in markup, however it is nested', () => {
  const name = `<b title="x">&'`
  const escaped = '&lt;b title=&quot;x&quot;&gt;&amp;&#39;'
  expect(String(html`<i>${[name, html`<u>${name}</u>`, false, null, 0]}</i>`)).toBe(
    `<i>${escaped}<u>${escaped}</u>0</i>`,
  )
})

describe('plots', () => {
  const options = { title: '<title>', xLabel: 'x', yLabel: 'y' }

  test('a point lands where the axes say', () => {
    const plot = scatterPlot([{ points: [[5, 10]] }], { ...options, xRange: [0, 10], yRange: [0, 10] })
    expect(String(plot)).toContain('d="M229 30m')
  })

  test.each([
    [[]],
    [[[1, 1]]],
    [
      [
        [NaN, 1],
        [2, Infinity],
        [0, 0],
      ],
    ],
  ])('%j draws no NaN', (points) => {
    const plots = [
      scatterPlot([{ points }], options),
      linePlot([{ points }], options),
      histogramPlot(points.flat(), options),
    ]
    for (const plot of plots) expect(String(plot)).not.toMatch(/NaN|Infinity|<title>/)
  })

  test('a histogram hides no value', () => {
    expect(binCounts([-1, 0, 1, 1.5, 2, 99, NaN], [0, 2], 2)).toEqual([2, 4])
  })
})
