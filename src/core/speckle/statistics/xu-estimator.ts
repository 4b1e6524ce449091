import { bisector, least, range } from 'd3-array'
import { expectedSums } from './density.ts'
import { featuresOf } from './features.ts'
import { intoRange, type Tissue } from './parameters.ts'

// Well beyond the paper's range. The nearest tissue within it would pay for a k that is out of range with a wrong α.
const LOG10_ALPHAS = range(-1, 2.51, 0.02)
const KS = range(0, 3.01, 0.05)

/** X falls as k rises. */
const byFallingX = bisector(({ x }: { x: number }) => -x)

/**
 * The XU estimator of Destrempes et al. 2013: for each α, the k that gives the observed X, and of those tissues the one
 * that gives the observed U. The answer is then clamped to the paper's range.
 */
export function xuEstimator(): (features: readonly number[]) => Tissue {
  const sumsAt = KS.map(expectedSums)
  const curves = LOG10_ALPHAS.map((log10Alpha) =>
    KS.map((k, n) => {
      const [x, u] = featuresOf(sumsAt[n](log10Alpha)).slice(-2)
      return { x, u, k, log10Alpha }
    }),
  )
  return (features) => {
    const [x, u] = features.slice(-2)
    const candidates = curves
      .filter(([atZero], n) => n === 0 || atZero.x >= x)
      .map((curve) => {
        const after = byFallingX.left(curve, -x, 1, curve.length - 1)
        const [a, b] = [curve[after - 1], curve[after]]
        const share = Math.min(1, Math.max(0, (a.x - x) / (a.x - b.x)))
        return { log10Alpha: a.log10Alpha, k: a.k + share * (b.k - a.k), u: a.u + share * (b.u - a.u) }
      })
    const { log10Alpha, k } = least(candidates, (candidate) => Math.abs(candidate.u - u))!
    return { log10Alpha: intoRange('log10Alpha', log10Alpha), k: intoRange('k', k) }
  }
}
