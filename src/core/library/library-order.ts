import { DECISION_WORDS, estimatorInWords, STAGE_WORDS } from '../display/verdict-look.ts'
import { describeCase, ROW_STATE_WORDS, ROW_STATES, type LibraryRow } from './library.ts'

const DECISIONS = ['reject', 'unsure', 'accept']

/** Rows without a value come last, whichever way the list runs. */
const SORT_KEYS = {
  name: () => 0,
  status: ({ state }) => ROW_STATES.indexOf(state),
  estimated: ({ outcome }) => outcome?.estimatedMm,
  measured: ({ outcome }) => outcome?.measuredMm,
  coverage: ({ outcome }) => outcome?.coverage,
  review: ({ registration }) =>
    registration?.review && !registration.review.outdated ? DECISIONS.indexOf(registration.review.decision) : -1,
} satisfies Record<string, (row: LibraryRow) => number | null | undefined>

export interface RowOrder {
  readonly by: keyof typeof SORT_KEYS
  readonly descending: boolean
}

export function reviewInWords({ registration }: Pick<LibraryRow, 'registration'>): string {
  const review = registration?.review
  return review ? `${DECISION_WORDS[review.decision]}${review.outdated ? ' (outdated)' : ''}` : 'Unreviewed'
}

const folded = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase()

function searchText(row: LibraryRow): string {
  const { entry, stage, state, registration, outcome } = row
  const names = [entry.found.id, describeCase(entry.found), registration?.name, registration?.review?.reviewer]
  return folded(
    [
      ...names,
      STAGE_WORDS[stage],
      ROW_STATE_WORDS[state],
      outcome && estimatorInWords(outcome),
      reviewInWords(row),
    ].join(' '),
  )
}

/** The rows that hold every word of the search. `rows` are in the order of their names, which breaks ties. */
export function arrangeRows(rows: readonly LibraryRow[], search: string, { by, descending }: RowOrder): LibraryRow[] {
  const words = folded(search).split(/\s+/).filter(Boolean)
  const found = words.length === 0 ? rows : rows.filter((row) => words.every((word) => searchText(row).includes(word)))
  if (by === 'name') return descending ? found.toReversed() : [...found]
  const keyOf = (row: LibraryRow): number => {
    const value = SORT_KEYS[by](row) ?? null
    return value === null ? Number.MAX_VALUE : descending ? -value : value
  }
  return found.toSorted((a, b) => keyOf(a) - keyOf(b))
}
