import { seededRandom } from '../numeric/random.ts'
import { SPLITS, type Split, type SplitScheme } from './choices.ts'
import type { Fold } from './dataset.ts'

const HELD_OUT_SHARE = 0.2

/** Splits patients, never cases. Each patient draws its own place in line, so adding or excluding one moves few others. */
export function splitPatients(patients: readonly string[], scheme: SplitScheme, seed: number): Fold[] {
  const named = [...new Set(patients)]
  const draws = new Map(named.map((patient) => [patient, seededRandom(seed, 'split', patient).uniform()]))
  const line = named.toSorted((a, b) => draws.get(a)! - draws.get(b)!)
  const share = (count: number): number => Math.round(HELD_OUT_SHARE * count)
  const fold = (name: string, test: string[], validating: number): Fold => {
    const others = line.filter((patient) => !test.includes(patient))
    return { name, train: others.slice(validating), validation: others.slice(0, validating), test }
  }
  if (scheme === 'leave-one-out') return named.map((patient) => fold(patient, [patient], share(line.length - 1)))
  // Of two patients, one is for testing; one alone is for training.
  const tested = line.length === 2 ? 1 : share(line.length)
  return [fold(scheme, line.slice(0, tested), share(line.length))]
}

export function splitOf(fold: Fold, patient: string): Split | undefined {
  return SPLITS.find((split) => fold[split].includes(patient))
}
