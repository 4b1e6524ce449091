import { addRegistration, editActiveSweep, newLandmark, sourceAt } from '../../../core/cases/edit-work.ts'
import { fileStem, type FileRoles } from '../../../core/cases/guess-roles.ts'
import { runJob } from '../../shell/jobs.ts'
import { currentCase, editWork, updateCase } from './case-store.ts'
import { withAnswers } from './dialogs.ts'

async function addMask(path: string): Promise<void> {
  const { images } = currentCase()
  const mask = await runJob('Reading the mask', 'loadMask', path)
  if (currentCase().images !== images) return
  updateCase(({ masks }) => ({ masks: { ...masks, [path]: mask } }))
  editWork((work) => ({ ...work, mask: sourceAt(path) }))
}

async function addLandmarksAndTransform(added: FileRoles): Promise<void> {
  const { images } = currentCase()
  const { files, usToMri, landmarks, warnings } = await withAnswers({ ...added, ...images.files }, (given) =>
    runJob('Reading', 'loadAdditions', given),
  )
  if (currentCase().images !== images) return
  updateCase((open) => ({ warnings: [...new Set([...open.warnings, ...warnings])] }))
  editWork((work) => {
    const withPairs = editActiveSweep(work, (sweep) => ({
      landmarks: landmarks.length > 0 ? [...sweep.landmarks, ...landmarks.map(newLandmark)] : sweep.landmarks,
      ...(files.landmarks && { landmarkFile: sourceAt(files.landmarks) }),
    }))
    if (!files.transform) return withPairs
    const file = sourceAt(files.transform)
    return addRegistration(withPairs, {
      name: fileStem(file.path),
      origin: 'file',
      usToMri,
      file,
      direction: files.transformDirection,
    })
  })
}

/** Adds landmarks, a registration or a mask to the open case, unless another has opened meanwhile. */
export async function addFiles({ mask, ...others }: Omit<FileRoles, 'mri' | 'us'>): Promise<void> {
  if (Object.keys(others).length > 0) await addLandmarksAndTransform(others)
  if (mask) await addMask(mask)
}
