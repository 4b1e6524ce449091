import { expect, test } from 'vitest'
import { renderCohortReport } from './cohort-report.ts'

test('a transform that was opened in the review is named only when identifiers are asked for', () => {
  const row = {
    case: 'A',
    subject: 'A',
    stage: 'before',
    method: 'Smith-warp',
    outcome: null,
    corrected: true,
    messages: [],
  }
  expect(renderCohortReport([row], [], {})).not.toContain('Smith')
  expect(renderCohortReport([row], [], { includeIdentifiers: true })).toContain('Smith-warp')
})
