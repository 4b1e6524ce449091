import { seededRandom } from '../numeric/random.ts'
import { DECIBELS_PER_NEPER } from './signal/gain.ts'
import type { Recording } from './signal/recording.ts'
import { meanIntensity, type Tissue } from './statistics/parameters.ts'
import { sampleLine } from './statistics/sampler.ts'

export interface Phantom {
  readonly samples: number
  readonly lines: number
  readonly frames: number
  readonly tissueAt: (sample: number, line: number) => Tissue
}

const OVERSAMPLING = 4
const SPACING_MM = { samples: 0.025, lines: 0.15 }
const ATTENUATION_DB_PER_MM = 0.3
const SURFACE_AMPLITUDE = 1000

/** From the surface down, in equal thirds. */
export const DEMO_LAYERS: readonly Tissue[] = [
  { log10Alpha: 0.35, k: 0.1 },
  { log10Alpha: 1, k: 0.1 },
  { log10Alpha: -0.1, k: 0.1 },
]
export const DEMO_INCLUSION = { sample: 1280, line: 220, radiusMm: 5.5, tissue: { log10Alpha: 0.1, k: 1 } }

/** Three layers, and a disc of coherent scatterers in the deepest. All are equally bright, so only their statistics differ. */
export const DEMO_PHANTOM: Phantom = {
  samples: 1536,
  lines: 320,
  frames: 3,
  tissueAt: (sample, line) => {
    const { radiusMm, tissue, ...middle } = DEMO_INCLUSION
    const distanceMm = Math.hypot(
      (sample - middle.sample) * SPACING_MM.samples,
      (line - middle.line) * SPACING_MM.lines,
    )
    return distanceMm < radiusMm ? tissue : DEMO_LAYERS[Math.floor(sample / 512)]
  },
}

/** IQ frames with independent speckle, oversampled along the beam and attenuated with depth. */
export function scanPhantom({ samples, lines, frames, tissueAt }: Phantom, seed: number | string): Recording {
  const values = new Float32Array(2 * samples * lines * frames)
  for (let scanned = 0; scanned < frames * lines; scanned++) {
    const line = scanned % lines
    const echoes = sampleLine(
      (sample) => tissueAt(sample, line),
      samples,
      OVERSAMPLING,
      seededRandom(seed, 'phantom', scanned),
    )
    for (let sample = 0; sample < samples; sample++) {
      const loss = Math.exp((-ATTENUATION_DB_PER_MM * SPACING_MM.samples * sample) / DECIBELS_PER_NEPER)
      const gain = (SURFACE_AMPLITUDE * loss) / Math.sqrt(meanIntensity(tissueAt(sample, line)))
      for (let at = 2 * sample; at < 2 * sample + 2; at++) values[2 * scanned * samples + at] = gain * echoes[at]
    }
  }
  const strides = { quadrature: 1, samples: 2, lines: 2 * samples, frames: 2 * samples * lines }
  return { signal: 'iq', samples, lines, frames, spacingMm: SPACING_MM, values, strides, highPass: 0, warnings: [] }
}
