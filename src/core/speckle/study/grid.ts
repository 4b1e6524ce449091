import type { Random } from '../../numeric/random.ts'
import { alongRange, perParameter, type Tissue } from '../statistics/parameters.ts'

const [ALPHAS, KS] = [31, 11]

/** The paper's 31 × 11 test points. It draws its values of α at random; these are evenly spaced, so runs compare. */
export const PAPER_GRID: readonly Tissue[] = Array.from({ length: ALPHAS * KS }, (_, n) => ({
  log10Alpha: alongRange('log10Alpha', Math.floor(n / KS) / (ALPHAS - 1)),
  k: alongRange('k', (n % KS) / (KS - 1)),
}))

export const repeatedGrid = (repeats: number): Tissue[] =>
  PAPER_GRID.flatMap((tissue) => Array.from({ length: repeats }, () => tissue))

export const randomTissues = (count: number, random: Random): Tissue[] =>
  Array.from({ length: count }, () => perParameter((name) => alongRange(name, random.uniform())))
