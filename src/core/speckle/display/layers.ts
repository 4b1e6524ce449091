import { interpolateMagma, interpolateViridis } from 'd3-scale-chromatic'
import { sampleColourMap, type Rgb } from '../../display/colour-scales.ts'
import { PARAMETER_NAMES, PARAMETERS, RANGE, type Parameter } from '../statistics/parameters.ts'

/** One map, on a fixed scale so that a colour means the same in every recording. */
export interface Layer {
  readonly title: string
  readonly parameter: Parameter
  readonly quantity: 'value' | 'aleatoric' | 'epistemic'
  readonly range: readonly [number, number]
  readonly colours: readonly Rgb[]
}

const [VALUES, UNCERTAINTIES] = [interpolateViridis, interpolateMagma].map(sampleColourMap)
const LARGEST = { aleatoric: 0.4, epistemic: 0.04 }

export const LAYERS: readonly Layer[] = PARAMETERS.flatMap((parameter) => [
  { title: PARAMETER_NAMES[parameter], parameter, quantity: 'value', range: RANGE[parameter], colours: VALUES },
  ...(['aleatoric', 'epistemic'] as const).map((quantity): Layer => ({
    title: `${PARAMETER_NAMES[parameter]}, ${quantity} uncertainty`,
    parameter,
    quantity,
    range: [0, LARGEST[quantity]],
    colours: UNCERTAINTIES,
  })),
])

/** The labels of a legend's start, middle and end. */
export function legendLabels({ range: [low, high] }: Layer): string[] {
  return [low < 0 ? `≤${low}` : `${low}`, `${Number(((low + high) / 2).toFixed(3))}`, `≥${high}`]
}

export const TEXTURE_KEY = 'Dots: only a bound. Stripes: clipping or zero fill. Grey: no estimate.'
