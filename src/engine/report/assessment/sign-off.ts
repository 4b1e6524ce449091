import type { Review } from '../../../core/work/case-work.ts'
import { reviewHolds } from '../../../core/work/review-holds.ts'
import { html, type Content } from '../../../core/display/markup.ts'
import { DECISION_WORDS, reviewedInWords } from '../../../core/display/verdict-look.ts'
import { timeInWords } from '../../../core/display/words.ts'
import { paragraph, section, table } from '../page.ts'

const FORM = html`<p>This assessment has not been signed off.</p>
<div class="form"><span>☐ Accept &ensp; ☐ Reject &ensp; ☐ Unsure</span><span class="blank">Name</span><span class="blank">Date and time</span></div>`

/** `basis` tells the reviews of this very assessment from those of another sweep, registration or earlier state. */
export function signOffSection(
  reviews: readonly Review[],
  basis: string | undefined,
  verdict: Review['verdict'],
): Content {
  const holds = (review: Review): boolean => reviewHolds(review, basis, verdict)
  const latest = reviews.findLast(holds)
  return section(
    'Sign-off',
    latest
      ? paragraph(html`<b>${DECISION_WORDS[latest.decision]}</b> by ${latest.reviewer}, ${timeInWords(latest.time)}.`)
      : FORM,
    reviews.length > 0 &&
      table(reviews, [
        { heading: 'Time', cell: ({ time }) => timeInWords(time) },
        { heading: 'Reviewer', cell: ({ reviewer }) => reviewer },
        { heading: 'Decision', cell: ({ decision }) => DECISION_WORDS[decision] },
        { heading: 'About', cell: (review) => (holds(review) ? 'This assessment' : reviewedInWords(review)) },
        { heading: 'Notes', cell: ({ notes }) => notes },
      ]),
  )
}
