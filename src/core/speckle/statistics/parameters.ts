export const PARAMETERS = ['log10Alpha', 'k'] as const
export type Parameter = (typeof PARAMETERS)[number]
export type PerParameter<T> = Readonly<Record<Parameter, T>>

/** Scatterer clustering, and the ratio of coherent to diffuse amplitude. */
export type Tissue = PerParameter<number>

/** The paper's range, which is also the network's. */
export const RANGE: PerParameter<readonly [low: number, high: number]> = { log10Alpha: [-0.3, 1.3], k: [0, 1.25] }

export const PARAMETER_NAMES: PerParameter<string> = { log10Alpha: 'log₁₀ α', k: 'k' }

export function perParameter<T>(value: (parameter: Parameter, index: number) => T): PerParameter<T> {
  return { log10Alpha: value('log10Alpha', 0), k: value('k', 1) }
}

export function intoRange(parameter: Parameter, value: number): number {
  return Math.min(RANGE[parameter][1], Math.max(RANGE[parameter][0], value))
}

/** The value that lies a share of the way through the range. */
export function alongRange(parameter: Parameter, share: number): number {
  return (1 - share) * RANGE[parameter][0] + share * RANGE[parameter][1]
}

/** Coherent over diffuse power, which is what the paper's equation (2) calls k. */
export const powerRatio = (k: number): number => (k * k) / 2

/** E[A²] at the scale that the sampler and the density use. */
export const meanIntensity = ({ k }: Tissue): number => k * k + 2
