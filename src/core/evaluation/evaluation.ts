import { CURATION_LABELS, type Protocol, type Sampling } from '../curation/choices.ts'
import { accuracyOf, answered, missMm, type Accuracy, type Answer, type Outcome } from './accuracy.ts'
import { pairedTTest, type Pair } from './statistics.ts'

export interface TestPatch {
  readonly case: string
  readonly patient: string
  /** Its row in the case's patches, or `landmark-N` for the real error at a landmark. */
  readonly sample: string
  /** `acquired` is the case as it came, with no simulated error. */
  readonly protocol: Protocol | 'acquired'
  readonly sampling: Sampling
  readonly trueMm: number
  readonly mutualInformation: number | null
}

export interface MethodResult {
  readonly name: string
  /** A control is there to be beaten, and is not plotted. */
  readonly control: boolean
  /** The paper's figures for it, if it is one of the paper's two networks. */
  readonly published?: 'focal-patches' | 'baseline-cnn'
  /** What it is and what ran it. */
  readonly description: string
  /** One for each test patch. */
  readonly answers: readonly (Answer | null)[]
}

export interface Evaluation {
  readonly patches: readonly TestPatch[]
  /** The first is the one that the others are tested against. */
  readonly methods: readonly MethodResult[]
  readonly warnings: readonly string[]
}

export interface Score {
  readonly method: MethodResult
  readonly outcomes: readonly Outcome[]
  readonly accuracy: Accuracy
  /** Its absolute error less the first method's, over the patches that both answered. */
  readonly againstFirst: ReturnType<typeof pairedTTest>
}

export interface TestSet extends Pick<TestPatch, 'protocol' | 'sampling'> {
  readonly title: string
  readonly scores: readonly Score[]
}

export function titleOf({ protocol, sampling }: Pick<TestPatch, 'protocol' | 'sampling'>): string {
  if (protocol === 'acquired') return 'Real error at the landmarks'
  return `${CURATION_LABELS[protocol]}, ${CURATION_LABELS[sampling].toLowerCase()}`
}

/** Scores each method on each kind of error and placing of patches, which are never pooled. */
export function testSets({ patches, methods }: Pick<Evaluation, 'patches' | 'methods'>): TestSet[] {
  return [...Map.groupBy(patches.keys(), (n) => titleOf(patches[n]))].map(([title, members]) => {
    const outcomesOf = ({ answers }: MethodResult): Outcome[] =>
      members.map((n) => ({ ...patches[n], answer: answers[n] }))
    const first = outcomesOf(methods[0])
    const scores = methods.map((method) => {
      const outcomes = outcomesOf(method)
      const misses = outcomes.map((outcome, n) => answered([outcome, first[n]]).map(missMm))
      const againstFirst = pairedTTest(misses.filter((pair): pair is number[] & Pair => pair.length === 2))
      return { method, outcomes, accuracy: accuracyOf(outcomes), againstFirst }
    })
    const { protocol, sampling } = patches[members[0]]
    return { title, protocol, sampling, scores }
  })
}
