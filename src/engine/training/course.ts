import type { CaseRecord, Fold } from '../../core/curation/dataset.ts'
import type { ErrorNetworkConfig } from '../../core/networks/error-network-config.ts'
import { errorNetwork } from '../../core/networks/error-network.ts'
import { dropoutMasks } from '../../core/networks/monte-carlo.ts'
import type { Tensors } from '../../core/networks/network.ts'
import type { Random } from '../../core/numeric/random.ts'
import type { Problem } from './fit.ts'

/** The examples that one fold learns from. Each batch holds the network's images and `labelsMm`. */
type Examples = Omit<Problem, 'network' | 'loss'>

export interface Course extends Examples {
  readonly rangeMm: number
  /** In words, for the model's card. */
  readonly data: readonly string[]
}

export type CourseMaker = (fold: Fold) => Course

/** Where no patient can be spared for validation, every fifth misregistration of the others is. */
export const isSpare = (misregistration: number): boolean => misregistration % 5 === 1

export const casesOf = (cases: readonly CaseRecord[], patients: readonly string[]): CaseRecord[] =>
  cases.filter(({ patient }) => patients.includes(patient))

/** Mean squared error. Dropout stays on in validation, as it does in use. */
export function errorProblem(config: ErrorNetworkConfig, course: Examples): Problem {
  const network = errorNetwork(config)
  const withMasks = (batch: Tensors, random: Random): Tensors => ({
    ...batch,
    ...dropoutMasks(config, 1, batch.labelsMm.values.length, random),
  })
  return {
    network,
    identity: [config, course.identity],
    stepsPerEpoch: course.stepsPerEpoch,
    loss: (ops, batch) => {
      const miss = ops.subtract(ops.rows(network.forward(ops, batch).errorMm, 1), ops.rows(batch.labelsMm, 1))
      return ops.multiply(miss, miss)
    },
    trainingBatch: async (step, random) => withMasks(await course.trainingBatch(step, random), random),
    async *validationBatches(random) {
      for await (const batch of course.validationBatches(random)) yield withMasks(batch, random)
    },
  }
}
