import { OWN_CORRECTION_WARNING } from '../display/verdict-look.ts'
import type { RegistrationStatus } from './case-status.ts'
import type { CohortRow } from './cohort.ts'
import { HEADER_REGISTRATION } from '../work/edit-work.ts'
import { reviewInWords } from './library-order.ts'
import { rowsOf, savedSweep, type LibraryCase, type LibraryRow } from './library.ts'

function cohortOfSweep({ entry, sweep, stage, registration: shown }: LibraryRow, subject: string): CohortRow[] {
  const status = entry.status === 'unchecked' ? null : entry.status
  const saved = savedSweep(entry, sweep)?.registrations ?? []
  const rowOf = (method: string, registration: RegistrationStatus | undefined, corrected = false): CohortRow => {
    const outcome = registration && !registration.stale && !status?.sourceChanged ? registration.outcome : null
    const cautions = registration?.ownCorrection ? [OWN_CORRECTION_WARNING] : []
    return {
      case: entry.found.id,
      subject,
      stage,
      method,
      outcome,
      corrected,
      fittedToLandmarks: registration?.fittedToLandmarks,
      ownCorrection: registration?.ownCorrection,
      review: registration?.review ? reviewInWords({ registration }) : undefined,
      messages: outcome ? cautions : entry.failure ? [entry.failure] : [],
    }
  }
  const given = [{ name: HEADER_REGISTRATION.name, path: null }, ...sweep.registrations].map(({ name, path }) => ({
    name,
    registration: saved.find(({ rootPath, corrected }) => rootPath === path && !corrected),
  }))
  const own =
    shown && given.every(({ registration }) => registration?.id !== shown.id) ? [rowOf(shown.name, shown, true)] : []
  return [...given.map(({ name, registration }) => rowOf(name, registration)), ...own]
}

/** For each sweep: its headers, the registrations that the data set names, and the user's own if that is the active one. */
export function cohortOf(cases: readonly LibraryCase[]): CohortRow[] {
  return cases.flatMap((entry) =>
    rowsOf(entry).flatMap((row, n, all) =>
      cohortOfSweep(row, all.length > 1 ? `${entry.found.id}, sweep ${n + 1}` : entry.found.id),
    ),
  )
}
