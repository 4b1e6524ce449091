import type { Random } from '../../numeric/random.ts'
import type { Fan } from './probe.ts'

/** Everything about a sweep's look that is not the patient's anatomy. Echoes are relative to healthy brain. */
export interface Scanner extends Fan {
  /** The grey level of healthy brain. */
  readonly gain: number
  /** The share of the echo lost in each millimetre, after the scanner's own depth compensation. */
  readonly attenuation: number
  /** Electronic noise at the far end, which that compensation amplifies. */
  readonly noiseFloor: number
  /** The contrast of the speckle, from 0 (smoothed away) to 1 (one raw frame). */
  readonly speckle: number
  /** The echo of a sulcus that faces the beam. */
  readonly sulcusEcho: number
  /** From 0 to 1: how much of the sulci gives no echo. */
  readonly dropout: number
  /** From 0 to 1: vessels, membranes and patchy echoes that no MRI shows. */
  readonly clutter: number
  /** Air or a clot under the probe, placed and sized in beam coordinates. */
  readonly shadows: readonly { readonly line: number; readonly frame: number; readonly radius: number }[]
}

/** A good sweep. */
export const DEMO_SCANNER: Scanner = {
  halfWidthMm: 15,
  halfTravelMm: 20,
  lineSlope: 0.46,
  frameSlope: 0.2,
  depthMm: 54,
  gain: 42,
  attenuation: 0.008,
  noiseFloor: 0.4,
  speckle: 0.3,
  sulcusEcho: 3.6,
  dropout: 0.15,
  clutter: 0.6,
  shadows: [{ line: -0.6, frame: 0.2, radius: 0.18 }],
}

/** Sweeps that vary about as much as RESECT's do. */
export function randomScanner(random: Random): Scanner {
  return {
    halfWidthMm: random.uniform(11, 16),
    halfTravelMm: random.uniform(13, 22),
    lineSlope: random.uniform(0.42, 0.62),
    frameSlope: random.uniform(0.05, 0.35),
    depthMm: random.uniform(42, 58),
    gain: random.uniform(18, 40),
    attenuation: random.uniform(0, 0.018),
    noiseFloor: random.uniform(0.15, 0.7),
    speckle: random.uniform(0.18, 0.4),
    sulcusEcho: random.uniform(3, 6),
    dropout: random.uniform(0.1, 0.45),
    clutter: random.uniform(0.35, 0.85),
    shadows: Array.from({ length: random.index(3) }, () => ({
      line: random.uniform(-1, 1),
      frame: random.uniform(-1, 1),
      radius: random.uniform(0.08, 0.26),
    })),
  }
}
