import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratchFolder } from './run-cli.ts'
import { activeRegistration, activeSweep } from '../src/core/work/edit-work.ts'
import { freshWork } from '../src/core/work/fresh-work.ts'
import { rowsOf } from '../src/core/library/library.ts'
import { withHashes, workPaths } from '../src/core/work/work-sources.ts'
import { IDENTITY } from '../src/core/geometry/affine.ts'
import { IDENTITY_TRANSFORM } from '../src/core/geometry/transform.ts'
import { checkCase, listLibrary } from '../src/engine/library/list-library.ts'
import { basisOf } from '../src/engine/saved/basis.ts'
import { currentHashes } from '../src/engine/formats/current-hashes.ts'
import { mergeWork } from '../src/engine/saved/merge-work.ts'
import { workPlace } from '../src/engine/saved/work-place.ts'

export const pairAt = (x, offMm = 0) => ({ label: `${x}`, us: [x, 10, 10], mri: [x + offMm, 10, 10] })
export const field = (value) => ({
  kind: 'displacement',
  interpolation: 'linear',
  field: { size: [2, 2, 2], voxelToRas: IDENTITY, vectors: new Float32Array(24).fill(value) },
})
export const filesIn = (data) => ({
  mri: join(data, 'Case1', 'Case1-FLAIR.nii'),
  us: join(data, 'Case1', 'Case1-US-before.nii'),
})

export function workOn(files, { landmarks = [pairAt(10)], usToMri = IDENTITY_TRANSFORM } = {}) {
  return freshWork('Case1', 'before', [{ files, usToMri, landmarks }])
}

export async function subjectOf(work) {
  const sweep = activeSweep(work)
  return { work, sweep, registration: activeRegistration(sweep), hashes: await currentHashes(workPaths(work)) }
}

export async function reviewed(work, id, decision = 'accept') {
  const subject = await subjectOf(work)
  const { sweep, registration } = subject
  const review = {
    id,
    decision,
    reviewer: 'Reviewer',
    notes: '',
    time: `2027-01-0${id}T10:00:00Z`,
    toleranceMm: 3,
    verdict: 'within',
  }
  const about = {
    sweepId: sweep.id,
    sweepName: sweep.name,
    registrationId: registration.id,
    registrationName: registration.name,
  }
  return { ...work, reviews: [...work.reviews, { ...review, ...about, basis: basisOf(subject) }] }
}

/** No image is opened here, so the sources only need to be distinct files. */
export async function setUp() {
  const root = scratchFolder()
  const data = join(root, 'data')
  const files = filesIn(data)
  mkdirSync(join(data, 'Case1'), { recursive: true })
  for (const [role, path] of Object.entries(files)) writeFileSync(path, role)
  const store = { privateFolder: join(root, 'private') }
  const merged = mergeWork(undefined, workOn(files))
  const work = withHashes(merged, await currentHashes(workPaths(merged)))
  const rowIn = async (folder = data) => {
    const [entry] = (await listLibrary(folder, store)).cases
    return rowsOf(entry.status === 'unchecked' ? await checkCase(entry.found, store) : entry)[0]
  }
  return { root, data, files, store, work, rowIn, place: workPlace(work.mri, store) }
}
