import { join } from 'node:path'
import { HEADER_REGISTRATION } from '../../core/work/edit-work.ts'
import type { FoundCase, FoundSweep } from '../../core/cases/found-case.ts'

/** One registration of one sweep. */
export interface PlannedRun {
  readonly method: string
  /** Absent for the headers. */
  readonly transform?: string
  /** Relative to the batch's folder. */
  readonly folder: string
}

export interface PlannedSweep {
  readonly found: FoundCase
  readonly sweep: FoundSweep
  /** Its stage, with a number when the case has several sweeps of it. */
  readonly name: string
  readonly runs: readonly PlannedRun[]
}

/** Turns names from a manifest into folder names that are harmless and distinct on every system. */
function folderNamer(): (name: string) => string {
  const taken = new Set<string>()
  return (name) => {
    const plain =
      name
        .replace(/[^\p{L}\p{N}_-]+/gu, '-')
        .replace(/^-|-$/g, '')
        .slice(0, 60) || 'unnamed'
    const stem = /^(con|prn|aux|nul|com\d|lpt\d)$/i.test(plain) ? `${plain}_` : plain
    let folder = stem
    for (let copy = 2; taken.has(folder.toLowerCase()); copy++) folder = `${stem}-${copy}`
    taken.add(folder.toLowerCase())
    return folder
  }
}

/** The headers are always assessed, as the starting point that every method has to improve on. */
export function planBatch(cases: readonly FoundCase[]): PlannedSweep[] {
  const caseFolder = folderNamer()
  return cases.flatMap((found) => {
    const home = join('cases', caseFolder(found.id))
    const sweepName = folderNamer()
    return found.sweeps.map((sweep) => {
      const name = sweepName(sweep.stage)
      const runFolder = folderNamer()
      const methods = [
        { method: HEADER_REGISTRATION.name },
        ...sweep.registrations.map(({ name, path }) => ({ method: name, transform: path })),
      ]
      const runs = methods.map((run) => ({ ...run, folder: join(home, name, runFolder(run.method.toLowerCase())) }))
      return { found, sweep, name, runs }
    })
  })
}
