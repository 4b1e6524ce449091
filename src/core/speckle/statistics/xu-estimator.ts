import { range } from 'd3-array'
import { expectedSums } from './density.ts'
import { featuresOf } from './features.ts'
import { alongRange, type Tissue } from './parameters.ts'

const [ALPHA_STEPS, K_STEPS] = [160, 50]

/** The XU estimator of Destrempes et al. 2013: the tissue in the paper's range whose exact X and U are nearest. */
export function xuEstimator(): (features: readonly number[]) => Tissue {
  const table = range(K_STEPS + 1).flatMap((column) => {
    const k = alongRange('k', column / K_STEPS)
    const sumsAt = expectedSums(k)
    return range(ALPHA_STEPS + 1).map((row) => {
      const log10Alpha = alongRange('log10Alpha', row / ALPHA_STEPS)
      const [x, u] = featuresOf(sumsAt(log10Alpha)).slice(-2)
      return { x, u, tissue: { log10Alpha, k } }
    })
  })
  return (features) => {
    const [x, u] = features.slice(-2)
    let [nearest, least] = [table[0], Infinity]
    for (const entry of table) {
      const distance = (entry.x - x) ** 2 + (entry.u - u) ** 2
      if (distance < least) [nearest, least] = [entry, distance]
    }
    return nearest.tissue
  }
}
