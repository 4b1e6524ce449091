import { cssColour, type Rgb } from './colour-scales.ts'

/** Where there is no number: diagonal stripes in greys, which no colour scale contains and no anatomy resembles. */
export const NO_EVIDENCE: { stripe: Rgb; ground: Rgb; stripePx: number; periodPx: number; label: string } = {
  stripe: [205, 210, 216],
  ground: [52, 58, 64],
  stripePx: 2,
  periodPx: 8,
  label: 'No evidence',
}

export function noEvidenceColour(column: number, row: number): Rgb {
  return (column + row) % NO_EVIDENCE.periodPx < NO_EVIDENCE.stripePx ? NO_EVIDENCE.stripe : NO_EVIDENCE.ground
}

/** The marking as a CSS background, for a legend. */
export const NO_EVIDENCE_CSS = `repeating-linear-gradient(135deg, ${cssColour(NO_EVIDENCE.stripe)} 0 1.5px, ${cssColour(NO_EVIDENCE.ground)} 1.5px 6px)`
