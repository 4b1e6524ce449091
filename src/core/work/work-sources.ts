import type { CaseFiles } from '../cases/case-files.ts'
import type { CaseWork, Registration, SourceFile, Sweep } from './case-work.ts'

/** The SHA-256 of files as they were read, by path. A file that could not be read is absent. */
export type Hashes = Readonly<Record<string, string>>

export interface ChangedSource {
  readonly role: string
  readonly path: string
  readonly missing: boolean
}

/** The work with each of its files replaced by what `change` makes of it. */
export function mapSources(work: CaseWork, change: (file: SourceFile, role: string) => SourceFile): CaseWork {
  return {
    ...work,
    mri: change(work.mri, 'MRI'),
    ...(work.mask && { mask: change(work.mask, 'mask') }),
    sweeps: work.sweeps.map((sweep) => ({
      ...sweep,
      us: change(sweep.us, 'ultrasound'),
      ...(sweep.landmarkFile && { landmarkFile: change(sweep.landmarkFile, 'landmark') }),
      registrations: sweep.registrations.map((registration) =>
        registration.file ? { ...registration, file: change(registration.file, 'transform') } : registration,
      ),
    })),
  }
}

function sourcesOf(work: CaseWork): (SourceFile & { role: string })[] {
  const sources: (SourceFile & { role: string })[] = []
  mapSources(work, (file, role) => {
    sources.push({ ...file, role })
    return file
  })
  return sources
}

export const workPaths = (work: CaseWork): string[] => [...new Set(sourcesOf(work).map(({ path }) => path))]

/** The files that are no longer what the work was based on. */
export function changedSources(work: CaseWork, hashes: Hashes): ChangedSource[] {
  return sourcesOf(work)
    .filter(({ path, sha256 }) => sha256 !== null && sha256 !== hashes[path])
    .map(({ role, path }) => ({ role, path, missing: !(path in hashes) }))
}

/** Records the hash of every file that has none yet. */
export function withHashes(work: CaseWork, hashes: Hashes): CaseWork {
  return mapSources(work, (file) => ({ ...file, sha256: file.sha256 ?? hashes[file.path] ?? null }))
}

/** What a registration becomes once its file holds something else. */
export const outlivedItsFile = (registration: Registration): Registration => ({
  ...registration,
  name: `${registration.name} (earlier)`,
  file: undefined,
})

/**
 * Bases the work on its files as they are now. Landmarks and transforms are copies: those of a changed file that is not
 * among `readPaths` are kept, but no longer claim to come from it.
 */
export function acceptingSources(work: CaseWork, hashes: Hashes, readPaths: readonly string[]): CaseWork {
  const unread = new Set(
    changedSources(work, hashes)
      .map(({ path }) => path)
      .filter((path) => !readPaths.includes(path)),
  )
  const isUnread = (file?: SourceFile): boolean => file !== undefined && unread.has(file.path)
  const sweeps = work.sweeps.map((sweep) => ({
    ...sweep,
    landmarkFile: isUnread(sweep.landmarkFile) ? undefined : sweep.landmarkFile,
    registrations: sweep.registrations.map((other) => (isUnread(other.file) ? outlivedItsFile(other) : other)),
  }))
  return mapSources({ ...work, sweeps }, (file) => ({ ...file, sha256: hashes[file.path] ?? null }))
}

/** The two images of a sweep, as `loadCase` takes them. */
export function imageFiles({ mri }: CaseWork, { us }: Sweep): CaseFiles {
  return { mri: mri.path, mriSeries: mri.series, us: us.path, usSeries: us.series }
}

export function changeInWords({ role, missing }: ChangedSource): string {
  return `The ${role} file ${missing ? 'can no longer be read' : 'has changed since this work was saved'}.`
}

/** What to load for a registration's file the other way round. A field in voxels then gives more than its inverse. */
export function reversedFiles(
  images: CaseFiles,
  { file, direction, matrixSpace, fieldUnits }: Registration,
): CaseFiles {
  const transformDirection = direction === 'mri-to-us' ? 'us-to-mri' : 'mri-to-us'
  return { ...images, transform: file?.path, transformDirection, matrixSpace, fieldUnits }
}
