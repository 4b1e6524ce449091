import { basename, dirname, join } from 'node:path'
import type { Stage } from '../../core/work/case-work.ts'
import type { FoundCase } from '../../core/cases/found-case.ts'

/** What a file is to its case, going by its name. */
export type CaseFile = Pick<FoundCase, 'id' | 'patient' | 'collection'> & {
  readonly path: string
  /** The case's folder, which tells copies of one case apart. */
  readonly home: string
} & ({ role: 'mri'; contrast: string } | { role: 'us' | 'landmarks'; stage: Stage })

const VOLUME = String.raw`\.(?:nii|nii\.gz|mnc|mnc\.gz|nrrd|mha)$`
const RESECT_VOLUME = new RegExp(
  String.raw`^((?:Case|Synthetic)\d+)-(?:(FLAIR|T1)|US-(before|during|after))(-resize)?${VOLUME}`,
  'i',
)
const RESECT_LANDMARKS = /^((?:Case|Synthetic)\d+)-MRI-(before|during|after)US\.tag$/i
const BITE_GROUP_2 = new RegExp(String.raw`^(\d+)(?:_(mr)_tal${VOLUME}|[a-z]?_(us)_tal${VOLUME}|_all\.tag$)`, 'i')
const BITE_GROUP_4 = new RegExp(String.raw`^(?:(MR)${VOLUME}|(US3DT)${VOLUME}|Tags\.tag$)`, 'i')
const REMIND = new RegExp(String.raw`^(ReMIND2Reg_\d+)_000([012])${VOLUME}`, 'i')

/** The file's folder, or the one above when that only sorts a case's files by kind. */
function homeOf(path: string): string {
  const folder = dirname(path)
  return /^(MRI|US|Landmarks|3D)$/i.test(basename(folder)) ? dirname(folder) : folder
}

/** RESECT's layout is also that of EASY-RESECT and of the demo's synthetic cases. */
function resectFile(path: string, name: string): CaseFile | null {
  const tag = RESECT_LANDMARKS.exec(name)
  const [, written, contrast, stage, resized] = RESECT_VOLUME.exec(name) ?? []
  const caseName = tag?.[1] ?? written
  if (!caseName) return null
  const real = /^case/i.test(caseName)
  const id = `${real ? 'Case' : 'Synthetic'}${Number(caseName.replace(/\D/g, ''))}`
  const collection = real ? (resized ? 'EASY-RESECT' : 'RESECT') : 'synthetic'
  const file = { id, patient: id, collection, path, home: homeOf(path) } as const
  if (contrast) return { ...file, role: 'mri', contrast: contrast.toUpperCase() }
  return { ...file, role: tag ? 'landmarks' : 'us', stage: (tag?.[2] ?? stage).toLowerCase() as Stage }
}

function biteFile(path: string, name: string): CaseFile | null {
  const second = BITE_GROUP_2.exec(name)
  const fourth = second ? null : BITE_GROUP_4.exec(name)
  if (!second && !fourth) return null
  const home = homeOf(path)
  const [number, mri, us] = second?.slice(1) ?? [basename(home), ...fourth!.slice(1)]
  if (!/^\d+$/.test(number)) return null
  // Taking a number to mean one patient in both groups can only keep a split cleaner.
  const file = {
    id: `BITE${second ? 2 : 4}-${number}`,
    patient: `BITE-${number}`,
    collection: 'BITE',
    path,
    home,
  } as const
  return mri ? { ...file, role: 'mri', contrast: 'T1' } : { ...file, role: us ? 'us' : 'landmarks', stage: 'before' }
}

function remindFile(path: string, name: string): CaseFile | null {
  const [, id, channel] = REMIND.exec(name) ?? []
  if (!id) return null
  const file = { id, patient: id, collection: 'ReMIND2Reg', path, home: dirname(path) } as const
  return channel === '0' ? { ...file, role: 'us', stage: 'after' } : { ...file, role: 'mri', contrast: `T${channel}` }
}

export function recogniseFile(path: string): CaseFile | null {
  const name = basename(path)
  return resectFile(path, name) ?? biteFile(path, name) ?? remindFile(path, name)
}

/** EASY-RESECT keeps every case's landmarks in one folder, beside `NIFTI`. */
export function easyResectLandmarks({ id, home }: CaseFile): string {
  return join(home, '..', '..', 'landmarks', 'Coordinates', `${id}-MRI-beforeUS.tag`)
}
