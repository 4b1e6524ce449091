import { readdir, stat } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { QuestionError } from '../../../core/cases/question.ts'
import { InputError } from '../../../core/job/input-error.ts'
import { aboutFile } from '../../files/about-file.ts'
import { sizeOfInput } from '../../files/byte-reader.ts'
import { MAX_DICOM_FILES } from '../limits.ts'
import type { OpenOptions } from '../volumes/image-file.ts'
import { readDicomHeader, readingValues, type DicomFile } from './dicom-file.ts'
import { frameCount } from './frames.ts'
import { TAG } from './tags.ts'

/** As deep as a patient disc goes: disc, patient, study, series. */
const FOLDER_DEPTH = 5

interface Series {
  readonly uid: string
  readonly number: string
  readonly title: string
  readonly paths: string[]
  frames: number
}

/** The files of one series: those of a folder, or those beside one slice. A multi-frame file stands alone. */
export async function findSeries(path: string, options: OpenOptions): Promise<DicomFile[]> {
  const isFolder = (await stat(path)).isDirectory()
  const named = isFolder ? null : await readDicomHeader(path, await sizeOfInput(path))
  if (named && readingValues(() => frameCount(named.header)) > 1) return [named]
  if (!isFolder && !named && basename(path) !== 'DICOMDIR')
    throw new InputError(
      'Its format is not recognised. Give NIfTI (.nii, .nii.gz), MINC (.mnc), NRRD, MetaImage (.mha, .mhd) or DICOM.',
    )
  const paths = await filesUnder(isFolder ? path : dirname(path), named ? 0 : FOLDER_DEPTH, [])
  const series = await listSeries(paths, options.signal)
  const chosen = choose(series, named ? { ...options, series: named.header.string(TAG.seriesUid) } : options)
  const files: DicomFile[] = []
  for (const member of chosen.paths) files.push((await headerOf(member))!)
  return files
}

const headerOf = (path: string): Promise<DicomFile | null> =>
  aboutFile(path, async () => readDicomHeader(path, (await stat(path)).size))

async function filesUnder(folder: string, depth: number, found: string[]): Promise<string[]> {
  for (const name of (await readdir(folder)).filter((each) => !each.startsWith('.')).toSorted()) {
    const path = join(folder, name)
    const entry = await stat(path).catch(() => null)
    if (entry?.isDirectory() && depth > 0) await filesUnder(path, depth - 1, found)
    if (entry?.isFile() && found.push(path) > MAX_DICOM_FILES)
      throw new InputError(`The folder holds over ${MAX_DICOM_FILES} files. Give the folder of the one series.`)
  }
  return found
}

/** Headers are not kept, since a whole disc's would fill the memory. */
async function listSeries(paths: string[], signal?: AbortSignal): Promise<Series[]> {
  const byUid = new Map<string, Series>()
  for (const path of paths) {
    signal?.throwIfAborted()
    const header = (await headerOf(path))?.header
    if (!header) continue
    readingValues(() => {
      const uid = header.string(TAG.seriesUid) ?? ''
      const title = [header.string(TAG.modality), header.string(TAG.seriesDescription)].filter(Boolean).join(' ')
      const series = byUid.get(uid) ?? {
        uid,
        number: header.string(TAG.seriesNumber) ?? '',
        title,
        paths: [],
        frames: 0,
      }
      series.paths.push(path)
      series.frames += frameCount(header)
      byUid.set(uid, series)
    })
  }
  return [...byUid.values()].toSorted((a, b) => Number(a.number) - Number(b.number))
}

function choose(series: Series[], { series: wanted, role }: OpenOptions): Series {
  if (series.length === 0)
    throw new InputError("This folder holds no DICOM images. Give an image file, or a series' folder.")
  const matches = series.filter(({ uid, number }) => wanted === undefined || wanted === uid || wanted === number)
  if (matches.length === 1) return matches[0]
  const numbersDiffer = new Set(series.map(({ number }) => number).filter(Boolean)).size === series.length
  throw new QuestionError({
    field: role ? `${role}Series` : 'series',
    prompt: `${matches.length === 0 ? `It has no series ${wanted}` : `It holds ${series.length} DICOM series`}. Which is meant?`,
    choices: series.map(({ uid, number, title, frames }) => ({
      value: numbersDiffer ? number : uid,
      label: `series ${number}: ${title.replace(/\p{Cc}/gu, ' ')}, ${frames} slices`,
    })),
  })
}
