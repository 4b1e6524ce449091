import type { CaseFiles } from '../../../core/cases/case-files.ts'
import { addRegistration, editActiveSweep, newLandmark, sourceAt } from '../../../core/work/edit-work.ts'
import { fileRegistration, type NamedReading } from '../../../core/work/fresh-work.ts'
import type { FileRoles } from '../../../core/cases/guess-roles.ts'
import { callEngine } from '../../bridge/engine.ts'
import { runJob } from '../../shell/jobs.ts'
import { currentCase, editWork, updateCase } from './case-store.ts'
import { withAnswers } from './dialogs.ts'

async function addMask(path: string): Promise<void> {
  const { images } = currentCase()
  const read = await callEngine('hashFiles', [path])
  const mask = await runJob('Reading the mask', 'loadMask', path)
  if (currentCase().images !== images) return
  updateCase(({ masks, hashes }) => ({ masks: { ...masks, [path]: mask }, hashes: { ...hashes, ...read } }))
  editWork((work) => ({ ...work, mask: sourceAt(path) }))
}

/** Reads landmarks or a transform for the open case, noting their hashes and warnings. Null if another has opened meanwhile. */
export async function readAdditions(given: CaseFiles): Promise<NamedReading | null> {
  const { images } = currentCase()
  const paths = [given.landmarks ?? [], given.transform ?? []].flat()
  const read = await callEngine('hashFiles', paths)
  const reading = await withAnswers(given, (answered) => runJob('Reading', 'loadAdditions', answered))
  if (currentCase().images !== images) return null
  updateCase(({ hashes, warnings }) => ({
    hashes: { ...hashes, ...read },
    warnings: [...new Set([...warnings, ...reading.warnings])],
  }))
  return reading
}

async function addLandmarksAndTransform(added: FileRoles): Promise<void> {
  const reading = await readAdditions({ ...added, ...currentCase().images.files })
  if (!reading) return
  const { files, landmarks } = reading
  const registration = fileRegistration(reading)
  editWork((work) => {
    const withPairs = editActiveSweep(work, (sweep) => ({
      landmarks: landmarks.length > 0 ? [...sweep.landmarks, ...landmarks.map(newLandmark)] : sweep.landmarks,
      ...(files.landmarks && { landmarkFile: sourceAt(files.landmarks) }),
    }))
    return registration ? addRegistration(withPairs, registration) : withPairs
  })
}

/** Adds landmarks, a registration or a mask to the open case, unless another has opened meanwhile. */
export async function addFiles({ mask, ...others }: Omit<FileRoles, 'mri' | 'us'>): Promise<void> {
  if (Object.keys(others).length > 0) await addLandmarksAndTransform(others)
  if (mask) await addMask(mask)
}
