import type { Job } from '../src/core/job/job.ts'
import { seededRandom, type Random } from '../src/core/numeric/random.ts'
import { networkInputs } from '../src/core/speckle/network/inputs.ts'
import type { SpeckleModel } from '../src/core/speckle/network/model.ts'
import { predict, type Predictions } from '../src/core/speckle/network/predict.ts'
import { prepareSet } from '../src/core/speckle/signal/prepare-set.ts'
import type { Tissue } from '../src/core/speckle/statistics/parameters.ts'
import { sampleEnvelope, sampleLine } from '../src/core/speckle/statistics/sampler.ts'

/** The last two have four samples to a resolution cell: a smooth field, or each sample four times over. */
export type LineKind = 'independent' | 'oversampled' | 'repeated'

function envelopeLine(tissue: Tissue, samples: number, kind: LineKind, random: Random): Float32Array {
  if (kind === 'independent') return sampleEnvelope(tissue, samples, random)
  const drawn =
    kind === 'repeated' ? sampleEnvelope(tissue, samples / 4, random) : sampleLine(() => tissue, samples, 4, random)
  return new Float32Array(samples).map((_, n) =>
    kind === 'repeated' ? drawn[n >> 2] : Math.hypot(drawn[2 * n], drawn[2 * n + 1]),
  )
}

export function predictLines(
  tissues: readonly Tissue[],
  samples: number,
  kind: LineKind,
  seed: string,
  model: SpeckleModel,
  job: Job,
): Promise<Predictions> {
  const inputs = tissues.flatMap((tissue, n) => {
    const envelope = envelopeLine(tissue, samples, kind, seededRandom(seed, kind, samples, tissues.length, n))
    const set = prepareSet({ samples, lines: 1, envelope, clipped: new Uint8Array(samples) })
    if ('fault' in set) throw new Error(set.fault)
    return networkInputs(model.card.whitening, set.features, set.independent)
  })
  return predict(model, Float32Array.from(inputs), job)
}

/** Line after line, on a carrier at a quarter of the sampling rate. */
export function rfFrame(tissue: Tissue, samples: number, lines: number): Float32Array {
  const frame = new Float32Array(samples * lines)
  for (let line = 0; line < lines; line++) {
    const iq = sampleLine(() => tissue, samples, 4, seededRandom('rf', line))
    for (let n = 0; n < samples; n++)
      frame[line * samples + n] = iq[2 * n] * Math.cos((Math.PI * n) / 2) - iq[2 * n + 1] * Math.sin((Math.PI * n) / 2)
  }
  return frame
}
