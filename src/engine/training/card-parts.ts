import type { CaseRecord, Fold } from '../../core/curation/dataset.ts'
import { accuracyOf, answered, type Outcome } from '../../core/evaluation/accuracy.ts'
import { calibrate, type Calibration } from '../../core/evaluation/calibration.ts'
import { titleOf, type TestPatch } from '../../core/evaluation/evaluation.ts'
import { InputError } from '../../core/job/input-error.ts'
import type { ErrorCard } from '../../core/networks/error-card.ts'
import { HANDOVER_MM } from '../../core/networks/network-map.ts'
import { withInterval } from '../evaluation/answer-view.ts'
import { casesOf } from './course.ts'

export type PatchOutcome = Outcome & Omit<TestPatch, 'mutualInformation'>

const RESECT =
  'RESECT (CC BY 4.0, doi:10.11582/2017.00004): Xiao Y, Fortin M, Unsgård G, Rivaz H, Reinertsen I. Med Phys 2017;44(7):3875-3882.'
const CREDITS: Record<string, string> = {
  RESECT,
  'EASY-RESECT': RESECT,
  BITE: 'BITE: Mercier L, Del Maestro RF, Petrecca K, Araujo D, Haegelen C, Collins DL. Med Phys 2012;39(6):3253-3261.',
}

export function provenance(cases: readonly CaseRecord[], fold: Fold): Pick<ErrorCard, 'patients' | 'data' | 'credit'> {
  const patients = [...fold.train, ...fold.validation].sort()
  const used = casesOf(cases, patients)
  return {
    patients,
    data: [...Map.groupBy(used, ({ collection }) => collection)].map(
      ([collection, records]) =>
        `${collection}: ${records.map(({ id, contrast }) => (contrast ? `${id} (${contrast})` : id)).join(', ')}`,
    ),
    credit: [...new Set(used.flatMap(({ collection }) => CREDITS[collection] ?? []))],
  }
}

/** Errors that the global search answers for are left out, since the network's interval is not used for them. */
export function calibrateInRange(outcomes: readonly PatchOutcome[], rangeMm: number, heldOut: boolean): Calibration {
  const inRange = answered(outcomes).filter(({ trueMm }) => trueMm <= rangeMm + HANDOVER_MM)
  if (inRange.length < 2)
    throw new InputError("Too few patches lie in the network's range to calibrate it. Curate with smaller errors too.")
  return calibrate(inRange, heldOut)
}

export function withIntervals(outcomes: readonly PatchOutcome[], calibration: Calibration): PatchOutcome[] {
  return outcomes.map((outcome) => ({ ...outcome, answer: withInterval(outcome.answer, calibration) }))
}

export function measuredAccuracy(outcomes: readonly PatchOutcome[]): ErrorCard['accuracy'] {
  return [...Map.groupBy(outcomes, titleOf)].map(([title, members]) => {
    const { patches, answered, meanTrueMm, meanAbsoluteErrorMm, deviationMm, r, coverage } = accuracyOf(members)
    const patients = [...new Set(members.map(({ patient }) => patient))].join(', ')
    return {
      on: `${title}; ${patients}, each held out of training`,
      figures: { patches, answered, meanTrueMm, meanAbsoluteErrorMm, deviationMm, r, coverage },
    }
  })
}
