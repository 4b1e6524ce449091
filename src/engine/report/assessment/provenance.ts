import { basename, resolve } from 'node:path'
import manifest from '#package' with { type: 'json' }
import type { Estimate } from '../../../core/assessment/assessment.ts'
import { PATH_FIELDS, type CaseFiles } from '../../../core/cases/case-files.ts'
import type { LoadedCase } from '../../../core/cases/loaded-case.ts'
import { html, type Content } from '../../../core/display/markup.ts'
import { gridInWords } from '../../../core/display/words.ts'
import { currentHashes } from '../../formats/current-hashes.ts'
import { facts, section, table } from '../page.ts'

export interface Source {
  readonly role: string
  readonly path: string
  /** Null for a file that can no longer be read. */
  readonly sha256: string | null
}

const ROLES: Record<(typeof PATH_FIELDS)[number], string> = {
  mri: 'MRI',
  us: 'Ultrasound',
  landmarks: 'Landmarks',
  mriLandmarks: 'MRI landmarks',
  usLandmarks: 'Ultrasound landmarks',
  transform: 'Transform',
}

/** `known` holds the hashes that were taken when the files were read. */
export function hashSources(
  files: CaseFiles,
  regionPaths: readonly string[] = [],
  known: Readonly<Record<string, string>> = {},
): Promise<Source[]> {
  const named = PATH_FIELDS.flatMap((field) => (files[field] ? [{ role: ROLES[field], path: files[field] }] : []))
  return Promise.all(
    [...named, ...regionPaths.map((path) => ({ role: 'Region of interest', path }))].map(async (source) => ({
      ...source,
      sha256: known[source.path] ?? (await currentHashes([source.path]))[source.path] ?? null,
    })),
  )
}

/** Messages name files, and a file's name or folder often names the patient. */
export function withoutPaths(message: string, sources: readonly Source[]): string {
  return sources
    .flatMap(({ role, path }) => {
      // A bare name with no extension may be an ordinary word, such as a DICOM folder called "MRI".
      const names = [resolve(path), path, basename(path)].filter((name) => /[./\\]\w/.test(name))
      return [...names.map((name) => [name, `[${role} file]`]), [`${path}: `, `[${role} file]: `]]
    })
    .sort(([a], [b]) => b.length - a.length)
    .reduce((text, [name, role]) => text.replaceAll(name, role), message)
}

export function provenanceSection(
  { mri, us }: LoadedCase,
  estimate: Estimate,
  sources: readonly Source[],
  showPaths: boolean,
): Content {
  return section(
    'Images, files and versions',
    facts([
      ['MRI', gridInWords(mri)],
      ['Ultrasound', gridInWords(us)],
      ['Estimator', `${estimate.estimator}, on ${estimate.device}`],
      ['Software', `${manifest.productName} ${manifest.version}, Node ${process.versions.node}, ${process.platform}`],
    ]),
    table(sources, [
      { heading: 'File', cell: ({ role }) => role },
      { heading: 'SHA-256', cell: ({ sha256 }) => (sha256 ? html`<code>${sha256}</code>` : 'Not hashed: unreadable') },
      ...(showPaths ? [{ heading: 'Path', cell: ({ path }: Source) => html`<code>${resolve(path)}</code>` }] : []),
    ]),
  )
}
