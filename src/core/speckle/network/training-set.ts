import { CholeskyDecomposition, covariance, inverse, Matrix } from 'ml-matrix'
import { sharedArray } from '../../compute/compute.ts'
import type { Job } from '../../job/job.ts'
import type { Tensors } from '../../networks/network.ts'
import { FEATURES } from '../statistics/features.ts'
import { intoRange, PARAMETERS } from '../statistics/parameters.ts'
import { simulateExamplesTask } from './examples.task.ts'
import { EXAMPLE_WIDTH, EXAMPLES_PER_TISSUE } from './examples.ts'
import { compress, INPUTS, networkInputs, type Whitening } from './inputs.ts'

export interface Example {
  readonly features: number[]
  readonly count: number
  readonly labels: number[]
}

export async function simulateTrainingSet(tissues: number, seed: string, job: Job): Promise<Example[]> {
  const examples = sharedArray(Float32Array, tissues * EXAMPLES_PER_TISSUE * EXAMPLE_WIDTH)
  await job.compute.forEach(simulateExamplesTask, tissues, { seed, examples }, job.signal)
  return Array.from({ length: tissues * EXAMPLES_PER_TISSUE }, (_, n) => {
    const row = Array.from(examples.subarray(n * EXAMPLE_WIDTH, (n + 1) * EXAMPLE_WIDTH))
    const [count, ...labels] = row.slice(FEATURES.length)
    return { features: row.slice(0, FEATURES.length), count, labels }
  })
}

/** Fitted to the larger sets within the range, since the others' scatter would drown the directions that matter. */
export function fitWhitening(examples: readonly Example[]): Whitening {
  const typical = examples.filter(
    ({ count, labels }) => count >= 512 && PARAMETERS.every((name, n) => intoRange(name, labels[n]) === labels[n]),
  )
  const rows = new Matrix(typical.map(({ features }) => compress(features)))
  const { lowerTriangularMatrix } = new CholeskyDecomposition(covariance(rows))
  return { mean: rows.mean('column'), matrix: inverse(lowerTriangularMatrix).to2DArray() }
}

/** Gives the tensors of any rows of the examples. */
export function batcher(examples: readonly Example[], whitening: Whitening): (rows: readonly number[]) => Tensors {
  const inputs = new Float32Array(examples.length * INPUTS)
  examples.forEach(({ features, count }, n) => inputs.set(networkInputs(whitening, features, count), n * INPUTS))
  const labels = Float32Array.from(examples.flatMap((example) => example.labels))
  const take = (from: Float32Array, width: number, rows: readonly number[]): Tensors[string] => {
    const values = new Float32Array(rows.length * width)
    for (let at = 0; at < values.length; at++) values[at] = from[rows[Math.floor(at / width)] * width + (at % width)]
    return { shape: [rows.length, width], values }
  }
  return (rows) => ({ features: take(inputs, INPUTS, rows), truth: take(labels, PARAMETERS.length, rows) })
}
