import type { Review } from './case-work.ts'

/**
 * Whether a review is about the work as it stands. Another estimator can give the same work another verdict, which the
 * reviewer has not seen. `verdict` is absent while there is no assessment.
 */
export function reviewHolds(review: Review, basis: string | undefined, verdict?: Review['verdict']): boolean {
  return review.basis === basis && (!verdict || review.verdict === verdict)
}
