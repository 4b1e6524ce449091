import { binned, correlation, deviationOrNull, meanOrNull, type Pair } from './statistics.ts'

/** What a method says of one patch. */
export interface Answer {
  readonly errorMm: number
  /** Its own measure of doubt: for a network, the standard deviation of the Monte Carlo samples. */
  readonly spreadMm: number | null
  readonly intervalMm: readonly [number, number] | null
}

export interface Outcome {
  readonly patient: string
  readonly trueMm: number
  readonly mutualInformation?: number | null
  /** Null where the method declined to answer. */
  readonly answer: Answer | null
}

export type Answered = Outcome & { readonly answer: Answer }

export const answered = (outcomes: readonly Outcome[]): Answered[] =>
  outcomes.filter((outcome): outcome is Answered => outcome.answer !== null)
export const missMm = ({ trueMm, answer }: Answered): number => Math.abs(answer.errorMm - trueMm)

/** The three relations that Figures 4 and 5 of the paper plot. */
export function relations(outcomes: readonly Outcome[]): Record<'estimate' | 'doubt' | 'information', Pair[]> {
  const all = answered(outcomes)
  const known = (pairs: (number | null | undefined)[][]): Pair[] =>
    pairs.filter((pair): pair is [number, number] => pair.every(Number.isFinite))
  return {
    estimate: all.map(({ trueMm, answer }) => [trueMm, answer.errorMm]),
    doubt: known(all.map((outcome) => [outcome.answer.spreadMm, missMm(outcome)])),
    information: known(all.map((outcome) => [outcome.mutualInformation, outcome.answer.spreadMm])),
  }
}

export type Accuracy = Readonly<
  Record<
    | 'patches'
    | 'answered'
    | 'meanTrueMm'
    | 'meanAbsoluteErrorMm'
    | 'deviationMm'
    | 'r'
    | 'p'
    | 'coverage'
    | 'uncertaintyErrorR'
    | 'uncertaintyErrorBinnedR'
    | 'informationUncertaintyR'
    | 'informationUncertaintyBinnedR',
    number | null
  >
>

/** A figure that cannot be computed is null. */
export function accuracyOf(outcomes: readonly Outcome[]): Accuracy {
  const all = answered(outcomes)
  const { estimate, doubt, information } = relations(outcomes)
  const r = (pairs: Pair[]): number | null => correlation(pairs)?.r ?? null
  const held = all.flatMap(({ trueMm, answer: { intervalMm } }) =>
    intervalMm ? [Number(trueMm >= intervalMm[0] && trueMm <= intervalMm[1])] : [],
  )
  return {
    patches: outcomes.length,
    answered: all.length,
    meanTrueMm: meanOrNull(outcomes.map(({ trueMm }) => trueMm)),
    meanAbsoluteErrorMm: meanOrNull(all.map(missMm)),
    deviationMm: deviationOrNull(all.map(missMm)),
    r: r(estimate),
    p: correlation(estimate)?.p ?? null,
    coverage: meanOrNull(held),
    uncertaintyErrorR: r(doubt),
    uncertaintyErrorBinnedR: r(binned(doubt)),
    informationUncertaintyR: r(information),
    informationUncertaintyBinnedR: r(binned(information)),
  }
}
