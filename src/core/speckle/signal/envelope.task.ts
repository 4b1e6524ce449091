import type { Task } from '../../compute/compute.ts'
import { envelopeDetector } from './analytic.ts'

/** Real echoes cross zero, but don't stay there. */
const SHORTEST_FILL = 8

/** Detection would smear echoes into the gaps of an RF line, so they are put back. */
function restoreGaps(stored: Float32Array, envelope: Float32Array): void {
  for (let n = 0, zeros = 0; n < stored.length; n++) {
    zeros = stored[n] === 0 ? zeros + 1 : 0
    if (zeros >= SHORTEST_FILL && stored[n + 1] !== 0) envelope.fill(0, n + 1 - zeros, n + 1)
    if (Number.isNaN(stored[n])) envelope[n] = NaN
  }
}

/** Detects lines of RF. */
export const envelopeTask: Task<{
  rf: Float32Array
  envelope: Float32Array
  samples: number
  highPass: number | null
}> = {
  name: 'speckle-envelope',
  run: ({ rf, envelope, samples, highPass }, start, end) => {
    const detect = envelopeDetector(samples, highPass)
    for (let line = start; line < end; line++) {
      const [stored, amplitudes] = [rf, envelope].map((values) => values.subarray(line * samples, (line + 1) * samples))
      detect(stored, amplitudes)
      restoreGaps(stored, amplitudes)
    }
  },
}
