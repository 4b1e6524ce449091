import { existsSync } from 'node:fs'
import { basename, dirname, resolve } from 'node:path'
import type { Stage } from '../../core/work/case-work.ts'
import {
  UNNAMED_PATIENT,
  type FoundCase,
  type FoundMri,
  type FoundSweep,
  type SkippedCase,
} from '../../core/cases/found-case.ts'
import { InputError } from '../../core/job/input-error.ts'
import { aboutFile } from '../files/about-file.ts'
import { assembleCase } from './assemble-case.ts'
import { groups } from '../../core/numeric/groups.ts'
import { readManifest, type ManifestRow } from './read-manifest.ts'

const STAGE_WORDS: [RegExp, Stage][] = [
  [/^$|^(before|pre)([ -]?resection)?$/i, 'before'],
  [/^during([ -]?resection)?$/i, 'during'],
  [/^(after|post)([ -]?resection)?$/i, 'after'],
]

/** Rows with the same id are one case: its further sweeps, MRIs or registrations. A bad row only skips its own case. */
export async function manifestCases(path: string): Promise<(FoundCase | SkippedCase)[]> {
  const { rows, notes } = await aboutFile(path, () => readManifest(path))
  const idOf = (row: ManifestRow): string => row.id || `line-${row.line}`
  return groups(withOneSpelling(rows), idOf).map((ofCase) => {
    const id = idOf(ofCase[0])
    try {
      return assembleCase(caseOf(id, ofCase, path, notes))
    } catch (error) {
      if (error instanceof InputError) return { id, reason: error.message }
      throw error
    }
  })
}

/** "P 01" and "p01" are one patient, who would otherwise be able to cross a split. */
function withOneSpelling(rows: readonly ManifestRow[]): ManifestRow[] {
  const spellings = new Map<string, string>()
  return rows.map((row) => {
    const key = row.patient.toLowerCase().replace(/\s/g, '')
    if (!spellings.has(key)) spellings.set(key, row.patient)
    return { ...row, patient: spellings.get(key)! }
  })
}

function caseOf(id: string, rows: readonly ManifestRow[], manifest: string, notes: readonly string[]): FoundCase {
  const mris: FoundMri[] = []
  const sweeps = new Map<string, FoundSweep>()
  let patient = ''
  for (const row of rows) {
    const fault = (cause: string): InputError => new InputError(`Line ${row.line} of ${basename(manifest)}: ${cause}`)
    const locate = (cell: string): string => {
      const path = resolve(dirname(manifest), cell.replaceAll('\\', '/'))
      if (!existsSync(path)) throw fault(`${path} was not found. Paths start from the manifest's folder.`)
      return path
    }
    if (patient && row.patient && row.patient !== patient)
      throw fault(`the patient is ${row.patient}, but ${patient} on an earlier line. Give each case its own id.`)
    patient ||= row.patient

    for (const { contrast, cell } of row.mris) {
      const path = locate(cell)
      const earlier = mris.find((mri) => mri.contrast === contrast)
      if (!earlier) mris.push({ contrast, path })
      else if (earlier.path !== path)
        throw fault('an earlier line has another MRI. Name its contrast, or use a new id.')
    }

    if (!row.us) {
      if (row.landmarks || row.registrations.length > 0) throw fault('it names no ultrasound. Fill in the us column.')
      continue
    }
    const path = locate(row.us)
    const earlier = sweeps.get(path)
    const stage = STAGE_WORDS.find(([words]) => words.test(row.stage))?.[1]
    if (!stage) throw fault(`"${row.stage}" is no stage. Write before, during or after.`)
    const landmarks = row.landmarks ? locate(row.landmarks) : (earlier?.landmarks ?? null)
    if (earlier && ((earlier.landmarks ?? landmarks) !== landmarks || (row.stage && earlier.stage !== stage)))
      throw fault('an earlier line gives this ultrasound another stage or other landmarks. Keep one.')
    const added = row.registrations.map(({ name, cell }) => ({ name, path: locate(cell) }))
    const registrations = groups([...(earlier?.registrations ?? []), ...added], ({ name }) => name).map((named) => {
      if (named.some((other) => other.path !== named[0].path))
        throw fault(`two registrations are called "${named[0].name}". Name them in a method column.`)
      return named[0]
    })
    sweeps.set(path, { stage: earlier?.stage ?? stage, path, landmarks, registrations })
  }
  const unnamed = patient ? [] : [UNNAMED_PATIENT]
  return {
    id,
    patient: patient || id,
    collection: 'manifest',
    mris,
    sweeps: [...sweeps.values()],
    notes: [...unnamed, ...notes],
  }
}
