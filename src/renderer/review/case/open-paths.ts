import { guessRoles, type FileRole } from '../../../core/cases/guess-roles.ts'
import { main } from '../../bridge/main.ts'
import { openLibrary } from '../../library/library-store.ts'
import { runJob } from '../../shell/jobs.ts'
import { attempt } from '../../shell/notify.ts'
import { OPTION_LABELS } from '../../shell/option-words.ts'
import { addFiles } from './add-files.ts'
import { useCaseStore } from './case-store.ts'
import { showOpenForm, useDialogs } from './dialogs.ts'
import { openFiles, openFound } from './open-case.ts'

export const NOT_OPENED = 'That could not be opened'

const VOLUMES = ['nii', 'gz', 'mnc', 'nrrd', 'nhdr', 'mha', 'mhd', 'dcm']
const POINTS = ['tag', 'fcsv', 'json', 'csv', 'tsv']

export const ROLE_FILES: Record<FileRole, { label: string; extensions: string[] }> = {
  mri: { label: 'MRI', extensions: VOLUMES },
  us: { label: 'Ultrasound', extensions: VOLUMES },
  landmarks: { label: OPTION_LABELS.landmarks, extensions: POINTS },
  mriLandmarks: { label: OPTION_LABELS.mriLandmarks, extensions: POINTS },
  usLandmarks: { label: OPTION_LABELS.usLandmarks, extensions: POINTS },
  transform: { label: OPTION_LABELS.transform, extensions: ['tfm', 'h5', 'mat', 'xfm', 'txt', ...VOLUMES] },
  mask: { label: 'Tumour mask', extensions: VOLUMES },
}

export function chooseFor(role: FileRole, pick: 'file' | 'files' | 'folder' = 'file'): Promise<string[]> {
  const { label, extensions } = ROLE_FILES[role]
  const filters = [
    { name: label, extensions },
    { name: 'All files', extensions: ['*'] },
  ]
  return main.call('choosePaths', { title: label, pick, filters })
}

async function identifyAndOpen(paths: string[]): Promise<void> {
  const found = await runJob('Opening', 'identifyPaths', paths)
  if (found.kind === 'cases') {
    if (found.cases.length > 1) return openLibrary(paths[0])
    if (found.cases.length === 1) return openFound(found.cases[0])
    throw new Error(
      found.skipped
        .slice(0, 5)
        .map(({ id, reason }) => `${id}: ${reason}`)
        .join(' '),
    )
  }
  const { form } = useDialogs.getState()
  const { mri, us, ...additions } = found.roles
  if (found.sure && !form && mri && us) return openFiles({ mri, us, ...additions })
  if (found.sure && !form && !mri && !us && useCaseStore.getState().open) return addFiles(additions)
  showOpenForm({ ...form, ...found.roles })
}

/** Opens whatever was dropped, chosen or given as an argument. Where names leave a doubt, the user confirms the roles. */
export function openPaths(paths: string[]): void {
  if (paths.length > 0) attempt(NOT_OPENED, () => identifyAndOpen(paths))
}

export function chooseFolder(): void {
  attempt(NOT_OPENED, async () => openPaths(await main.call('choosePaths', { title: 'Case folder', pick: 'folder' })))
}

export function chooseAddition(role: 'landmarks' | 'transform' | 'mask'): void {
  attempt(NOT_OPENED, async () => {
    const paths = await chooseFor(role, role === 'landmarks' ? 'files' : 'file')
    if (paths.length === 1) await addFiles({ [role]: paths[0] })
    if (paths.length < 2) return
    const { roles, sure } = guessRoles(paths)
    if (!sure) throw new Error('To add two landmark files, put "MRI" in the name of one and "US" in the other.')
    await addFiles(roles)
  })
}
