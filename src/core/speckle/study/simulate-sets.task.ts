import type { Task } from '../../compute/compute.ts'
import { seededRandom } from '../../numeric/random.ts'
import type { NoiseModel } from '../choices.ts'
import { SUMS, sumsOf } from '../statistics/features.ts'
import type { Tissue } from '../statistics/parameters.ts'
import { addNoise, sampleEnvelope } from '../statistics/sampler.ts'

export interface Simulation {
  readonly tissues: readonly Tissue[]
  readonly samples: number
  readonly seed: string
  /** Every level is added to the same echoes. Null is no noise. */
  readonly snrsDb: readonly (number | null)[]
  readonly noise: NoiseModel
}

export const simulateSetsTask: Task<Simulation & { sums: Float64Array[] }> = {
  name: 'speckle-sets',
  run: ({ tissues, samples, seed, snrsDb, noise, sums }, start, end) => {
    for (let set = start; set < end; set++) {
      const random = seededRandom(seed, samples, set)
      const clean = sampleEnvelope(tissues[set], samples, random)
      snrsDb.forEach((snrDb, level) =>
        sums[level].set(sumsOf(snrDb === null ? clean : addNoise(clean, snrDb, noise, random)), set * SUMS),
      )
    }
  },
}
