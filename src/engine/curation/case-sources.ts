import { resolve } from 'node:path'
import type { FoundCase, FoundSweep, SkippedCase } from '../../core/cases/found-case.ts'
import type { CaseRecord } from '../../core/curation/dataset.ts'
import type { CurationSettings } from '../../core/curation/settings.ts'
import type { CurationInput } from '../../core/curation/truth.ts'
import type { Job } from '../../core/job/job.ts'
import { findCases } from '../cases/find-cases.ts'
import { loadCase } from '../cases/load-case.ts'
import { currentHashes } from '../formats/current-hashes.ts'

/** One MRI and sweep to curate, from files or made in memory. `files` are absolute here. */
export interface CaseSource extends Pick<CaseRecord, 'id' | 'patient' | 'collection' | 'contrast' | 'files' | 'notes'> {
  /** Changes whenever what `load` gives would. */
  identify(): Promise<string>
  load(job: Job): Promise<CurationInput & { readonly warnings?: readonly string[] }>
}

export interface CaseSources {
  /** The folder or manifest, if there is one. */
  readonly path: string | null
  readonly sources: readonly CaseSource[]
  readonly skipped: readonly SkippedCase[]
}

type Choice = Pick<CurationSettings, 'stages' | 'contrast'>

export async function findSources(path: string, choice: Choice): Promise<CaseSources> {
  const found = await findCases(path)
  const entries = found.cases.flatMap((foundCase) => sourcesOf(foundCase, choice))
  return {
    path: resolve(path),
    sources: entries.filter((entry) => 'load' in entry),
    skipped: [...found.skipped, ...entries.filter((entry) => 'reason' in entry)],
  }
}

function sourcesOf(found: FoundCase, { stages, contrast }: Choice): (CaseSource | SkippedCase)[] {
  const sweeps = found.sweeps.filter(({ stage }) => stages.includes(stage))
  if (sweeps.length === 0)
    return [{ id: found.id, reason: `It has no sweep from ${stages.join(' or ')} resection. --stages chooses others.` }]
  const mri = found.mris.find((candidate) => contrast && candidate.contrast === contrast.toUpperCase()) ?? found.mris[0]
  const notes = [...found.notes]
  if (contrast && mri.contrast !== contrast.toUpperCase()) notes.push(`It has no ${contrast}, which was asked for.`)
  return sweeps.map((sweep) => {
    const id = sweepId(found, sweep)
    if (!sweep.landmarks)
      return { id, reason: 'It has no MRI-ultrasound landmarks, which the silver truth is fitted to.' }
    const transform = sweep.registrations.at(0)?.path
    const files = { mri: mri.path, us: sweep.path, landmarks: sweep.landmarks, ...(transform && { transform }) }
    return {
      id,
      patient: found.patient,
      collection: found.collection,
      contrast: mri.contrast,
      files,
      notes,
      identify: async () => Object.values(await currentHashes(Object.values(files))).join(),
      load: (job) => loadCase(files, job),
    }
  })
}

/** The first sweep before resection goes by the case's own id. */
function sweepId({ id, sweeps }: FoundCase, sweep: FoundSweep): string {
  const earlier = sweeps.filter(({ stage }) => stage === sweep.stage).indexOf(sweep)
  if (earlier > 0) return `${id}-${sweep.stage}-${earlier + 1}`
  return sweep.stage === 'before' ? id : `${id}-${sweep.stage}`
}
