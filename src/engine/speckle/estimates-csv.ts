import type { SetEstimate } from '../../core/speckle/estimate-region.ts'
import { PARAMETERS } from '../../core/speckle/statistics/parameters.ts'
import { toCsv } from '../files/csv.ts'

export function estimatesCsv(estimates: readonly SetEstimate[]): string {
  return toCsv(
    estimates.map((estimate) => {
      const { name, alpha, powerRatio, samples, independentSamples, warnings } = estimate
      const cells = PARAMETERS.flatMap((parameter) => {
        const { value, interval, ...rest } = estimate[parameter]
        const parts = { '': value, _low: interval[0], _high: interval[1] }
        return [
          ...Object.entries(parts).map(([suffix, cell]) => [parameter + suffix, cell]),
          ...Object.entries(rest).map(([suffix, cell]) => [`${parameter}_${suffix}`, cell]),
        ]
      })
      return {
        name,
        ...Object.fromEntries(cells),
        alpha,
        powerRatio,
        samples,
        independentSamples,
        warnings: warnings.join(' '),
      }
    }),
  )
}
