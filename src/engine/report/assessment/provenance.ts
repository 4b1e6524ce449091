import { basename, resolve } from 'node:path'
import manifest from '#package' with { type: 'json' }
import type { Estimate } from '../../../core/assessment/assessment.ts'
import type { EstimatorOptions } from '../../../core/assessment/estimators.ts'
import { PATH_FIELDS, type CaseFiles } from '../../../core/cases/case-files.ts'
import type { LoadedCase } from '../../../core/cases/loaded-case.ts'
import type { Hashes } from '../../../core/work/work-sources.ts'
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

/** The files that a report lists besides the case's own. */
export interface OtherSources extends Pick<EstimatorOptions, 'model' | 'calibration'> {
  /** The files of the region. */
  readonly roi?: readonly string[]
  /** By path, for files that were hashed when they were read. */
  readonly hashes?: Hashes
}

export function hashSources(
  files: CaseFiles,
  { roi = [], model, calibration, hashes }: OtherSources,
): Promise<Source[]> {
  const named = [
    ...PATH_FIELDS.map((field) => ({ role: ROLES[field], path: files[field] })),
    ...roi.map((path) => ({ role: 'Region of interest', path })),
    { role: 'Model', path: model },
    { role: 'Calibration', path: calibration },
  ].flatMap(({ role, path }) => (path ? { role, path } : []))
  return Promise.all(
    named.map(async ({ role, path }) => ({
      role,
      path,
      sha256: hashes?.[path] ?? (await currentHashes([path]))[path] ?? null,
    })),
  )
}

const OPENING_FILE_NAME = /^[^:]*\.[a-z]\w*(?=: )/i
/** A path may hold spaces, so nothing says where it ends. */
const FROM_A_PATH_ON = /(?<=^|\s)(?:[a-z]:[\\/]|\\\\|\/)\S.*/is

/** Messages name files, and a file's name or folder often names the patient. Not every such file is among `sources`. */
export function withoutPaths(message: string, sources: readonly Source[]): string {
  const names = sources
    .flatMap(({ role, path }) => [resolve(path), path, basename(path)].map((name) => [name, `[${role} file]`]))
    .sort(([a], [b]) => b.length - a.length)
  // A bare name may be an ordinary word, such as a DICOM folder called "MRI", unless it opens the message.
  const hide = (text: string, [name, role]: string[]): string => {
    if (/[./\\]\w/.test(name)) return text.replaceAll(name, role)
    return text.startsWith(name) && /^[: ]/.test(text.slice(name.length)) ? role + text.slice(name.length) : text
  }
  return names
    .reduce(hide, message)
    .replace(FROM_A_PATH_ON, '[the rest names a file]')
    .replace(OPENING_FILE_NAME, '[another file]')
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
