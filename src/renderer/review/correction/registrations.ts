import type { Registration } from '../../../core/work/case-work.ts'
import { fileRegistration } from '../../../core/work/fresh-work.ts'
import { reversedFiles } from '../../../core/work/work-sources.ts'
import { attempt } from '../../shell/notify.ts'
import { readAdditions } from '../case/add-files.ts'
import { currentCase, editSweep, parentOf, registrationOf, sweepOf, updateCase } from '../case/case-store.ts'

export const activate = (id: string): void => editSweep(() => ({ activeRegistrationId: id }))

export function changeActive(change: Partial<Registration>): void {
  editSweep(({ registrations, activeRegistrationId }) => ({
    registrations: registrations.map((other) => (other.id === activeRegistrationId ? { ...other, ...change } : other)),
  }))
}

/** Reads the active registration's file the other way round. */
export function reverseActive(): void {
  const open = currentCase()
  const registration = registrationOf(open)
  attempt('The direction was not changed', async () => {
    const reading = await readAdditions(reversedFiles(open.images.files, registration))
    if (!reading || registrationOf(currentCase()) !== registration) return
    // The notes on the direction that was first assumed no longer hold.
    const outdated = open.warnings.filter((warning) => warning.includes('--transform-direction'))
    updateCase(({ warnings }) => ({ warnings: warnings.filter((warning) => !outdated.includes(warning)) }))
    changeActive({ ...fileRegistration(reading), name: registration.name })
  })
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
