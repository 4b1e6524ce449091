// Libraries of stand-in files. Listing opens no image, so they cost it the same as real ones.
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { activeRegistration } from '../../src/core/work/edit-work.ts'
import { judgeWork } from '../../src/core/work/judge-work.ts'
import { freshWork } from '../../src/core/work/fresh-work.ts'
import { IDENTITY_TRANSFORM } from '../../src/core/geometry/transform.ts'
import { checkCase, listLibrary, placeOfFound } from '../../src/engine/library/list-library.ts'
import { saveFresh } from '../../src/engine/library/read-sweep.ts'
import { writeResult } from '../../src/engine/saved/results.ts'
import { evenEstimate } from '../../test/even-estimate.ts'
import { freshFolder } from './inputs.ts'
import { measureProcess, type Measured } from './measure.ts'

export const LIBRARY_CASES = { small: 100, full: 1000, ten: 10_000 }
const FILES = ['MRI/#-FLAIR.nii.gz', 'MRI/#-T1.nii.gz', 'US/#-US-before.nii.gz', 'Landmarks/#-MRI-beforeUS.tag']

export function standInLibrary(cases: number): string {
  const root = freshFolder()
  for (let number = 1; number <= cases; number++) {
    for (const path of FILES.map((file) => join(root, `Case${number}`, file.replace('#', `Case${number}`)))) {
      mkdirSync(dirname(path), { recursive: true })
      writeFileSync(path, path)
    }
  }
  return root
}

async function assessAll(root: string): Promise<void> {
  const estimate = evenEstimate(2)
  const landmarks = [{ label: '', mri: [2, 0, 0], us: [0, 0, 0] }] as const
  for (const { found } of (await listLibrary(root, {})).cases) {
    const files = {
      mri: found.mris[0].path,
      us: found.sweeps[0].path,
      landmarks: found.sweeps[0].landmarks ?? undefined,
    }
    const fresh = freshWork(found.id, 'before', [{ files, usToMri: IDENTITY_TRANSFORM, landmarks }])
    const place = placeOfFound(found, {})
    const saved = await saveFresh(place, fresh)
    const subject = { ...saved, registration: activeRegistration(saved.sweep) }
    await writeResult(place, subject, judgeWork(subject, estimate), 'stand-in')
    await checkCase(found, {})
  }
}

/** In a new process, so that nothing has been compiled or remembered. */
export async function listAssessedLibrary(): Promise<Measured> {
  const root = standInLibrary(LIBRARY_CASES.full)
  await assessAll(root)
  const script = join(import.meta.dirname, 'time-listing.ts')
  const { stdout } = await measureProcess(process.execPath, [...process.execArgv, script, root])
  return { ...(JSON.parse(stdout) as Measured), peakMb: NaN }
}
