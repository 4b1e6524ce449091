import { interpolatePlasma, interpolateViridis } from 'd3-scale-chromatic'

/** Red, green and blue, from 0 to 255. */
export type Rgb = readonly [number, number, number]

/** A perceptually uniform map that colour-blind readers can order by lightness alone. */
export interface ColourScale {
  readonly title: string
  /** Fixed, so that a colour means the same in every case. The scale starts at zero; larger values take its last colour. */
  readonly maxMm: number
  readonly ticksMm: readonly number[]
  /** Evenly spaced from zero to `maxMm`. */
  readonly colours: readonly Rgb[]
}

const STEPS = 256

/** Both maps answer with `#rrggbb`. */
export function sampleColourMap(map: (fraction: number) => string): Rgb[] {
  return Array.from({ length: STEPS }, (_, step) => {
    const packed = parseInt(map(step / (STEPS - 1)).slice(1), 16)
    return [packed >> 16, (packed >> 8) & 255, packed & 255]
  })
}

export const ERROR_SCALE: ColourScale = {
  title: 'Error',
  maxMm: 10,
  ticksMm: [0, 2, 4, 6, 8, 10],
  colours: sampleColourMap(interpolatePlasma),
}

export const UNCERTAINTY_SCALE: ColourScale = {
  title: 'Uncertainty',
  maxMm: 4,
  ticksMm: [0, 1, 2, 3, 4],
  colours: sampleColourMap(interpolateViridis),
}

export function colourAt({ colours, maxMm }: ColourScale, valueMm: number): Rgb {
  return colours[Math.round(Math.min(1, Math.max(0, valueMm / maxMm)) * (colours.length - 1))]
}

export const cssColour = ([red, green, blue]: Rgb): string => `rgb(${red} ${green} ${blue})`

/** The scale as a CSS background, for a legend. */
export function cssGradient({ colours }: Pick<ColourScale, 'colours'>, towards: 'right' | 'top' = 'right'): string {
  const stops = colours.filter((_, step) => step % 17 === 0).map(cssColour)
  return `linear-gradient(to ${towards}, ${stops.join(', ')})`
}
