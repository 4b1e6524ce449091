import type { Registration } from '../../../core/cases/case-work.ts'
import { invertTransform } from '../../../core/geometry/transform.ts'
import { currentCase, editSweep, parentOf, registrationOf, sweepOf, updateCase } from '../case/case-store.ts'

export const activate = (id: string): void => editSweep(() => ({ activeRegistrationId: id }))

export function changeActive(change: Partial<Registration>): void {
  editSweep(({ registrations, activeRegistrationId }) => ({
    registrations: registrations.map((other) => (other.id === activeRegistrationId ? { ...other, ...change } : other)),
  }))
}

/** Reads the active registration's file the other way round. */
export function reverseActive(): void {
  const { usToMri, direction } = registrationOf(currentCase())
  // The note on the direction that was first assumed no longer holds.
  updateCase(({ warnings }) => ({ warnings: warnings.filter((warning) => !warning.includes('--transform-direction')) }))
  changeActive({ usToMri: invertTransform(usToMri), direction: direction === 'mri-to-us' ? 'us-to-mri' : 'mri-to-us' })
}

/** Returns to the registration that the active one corrects. The correction stays in the list. */
export function goBack(): void {
  const open = currentCase()
  const parent = parentOf(sweepOf(open), registrationOf(open))
  if (parent) activate(parent.id)
}

export function deleteActive(): void {
  const { id, parentId } = registrationOf(currentCase())
  editSweep(({ registrations }) => {
    const others = registrations.filter((other) => other.id !== id)
    return { registrations: others, activeRegistrationId: parentId ?? others[0].id }
  })
}
