import { mean, quantile, variance } from 'simple-statistics'

export interface Decomposition {
  readonly mean: number
  /** The text's: the standard deviation over weight samples, averaged over the observations. */
  readonly epistemic: number
  /** The text's: the standard deviation over observations of the mean over weight samples. */
  readonly aleatoric: number
  /** Equation (3)'s, as a standard deviation: the mean of the variances plus the variance of the means. */
  readonly total: number
  readonly interquartile: readonly [number, number]
}

/** The paper's decomposition, from repeated observations of one tissue. */
export function decompose(observations: readonly { value: number; epistemic: number }[]): Decomposition {
  const values = observations.map(({ value }) => value)
  const deviations = observations.map(({ epistemic }) => epistemic)
  return {
    mean: mean(values),
    epistemic: mean(deviations),
    aleatoric: Math.sqrt(variance(values)),
    total: Math.sqrt(mean(deviations.map((deviation) => deviation ** 2)) + variance(values)),
    interquartile: [quantile(values, 0.25), quantile(values, 0.75)],
  }
}
