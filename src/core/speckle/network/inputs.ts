import { FEATURES } from '../statistics/features.ts'

/** The features, and the number of independent samples behind them. */
export const INPUTS = FEATURES.length + 1

/** The numbers of independent samples that the network learns from. More are treated as the most. */
export const [FEWEST_INDEPENDENT, MOST_INDEPENDENT] = [64, 65_536]

/** Decorrelates the features, which are so nearly collinear that a small network learns little from them as they are. */
export interface Whitening {
  readonly mean: number[]
  readonly matrix: number[][]
}

/** Evens out the features' long tails. */
export function compress([r1, s1, k1, r2, s2, k2, x, u]: readonly number[]): number[] {
  const { log, asinh } = Math
  return [log(r1), asinh(s1), log(k1), log(r2), asinh(s2), log(k2), log(x), log(-u)]
}

export function networkInputs({ mean, matrix }: Whitening, features: readonly number[], independent: number): number[] {
  const compressed = compress(features)
  const inputs = matrix.map((row) => {
    let sum = 0
    for (let n = 0; n < row.length; n++) sum += row[n] * (compressed[n] - mean[n])
    return Math.asinh(sum)
  })
  inputs.push(Math.log2(Math.min(MOST_INDEPENDENT, independent) / 2048) / 3)
  return inputs
}
