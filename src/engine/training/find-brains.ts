import { readdir } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { InputError } from '../../core/job/input-error.ts'
import type { Brain } from '../../core/simulation/simulate-patient.ts'
import { aboutFile } from '../files/about-file.ts'
import { readVolume } from '../formats/read-volume.ts'

const ROLE = /(?<=^|[-_])(?:(?<flair>flair)|(?<t1>t1(?:gd|ce|w)?)|(?<tumour>segm?))(?=[-_.])/i

type BrainFiles = Partial<Record<'flair' | 't1' | 'tumour', string>>

/** NIfTI files whose names differ only in the word FLAIR, T1 or seg are one brain. They come in order of name. */
export async function findBrains(folder: string): Promise<BrainFiles[]> {
  const brains = new Map<string, BrainFiles>()
  for (const file of (await aboutFile(folder, () => readdir(folder, { recursive: true }))).sort()) {
    const groups = /\.nii(\.gz)?$/i.test(file) && ROLE.exec(basename(file))?.groups
    if (!groups) continue
    const brain = join(dirname(file), basename(file).replace(ROLE, ''))
    brains.set(brain, { ...brains.get(brain), [Object.keys(groups).find((role) => groups[role])!]: join(folder, file) })
  }
  const found = [...brains.values()].filter(({ flair, t1 }) => flair ?? t1)
  if (found.length === 0)
    throw new InputError(
      `${folder}: It holds no brain. Give skull-stripped NIfTI files with FLAIR or T1 in their names.`,
    )
  return found
}

/** The brain once for each contrast that it has. Echoes are derived from the T1 if there is one, as it is the sharper. */
export async function readBrain(files: BrainFiles): Promise<Brain[]> {
  const [flair, t1, tumour] = await Promise.all(
    [files.flair, files.t1, files.tumour].map(async (path) => (path ? (await readVolume(path)).volume : undefined)),
  )
  return [flair, t1].flatMap((mri) => (mri ? [{ mri, anatomy: t1 ?? mri, tumour }] : []))
}
