import { spawn } from 'node:child_process'
import { once } from 'node:events'
import {
  chmodSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { gunzipSync, gzipSync } from 'node:zlib'
import { describe, expect, onTestFinished, test } from 'vitest'
import { evenEstimate } from '../../../test/even-estimate.ts'
import { scratchFolder } from '../../../test/run-cli.ts'
import {
  activeRegistration,
  activeSweep,
  addRegistration,
  editActiveSweep,
  newLandmark,
  sourceAt,
} from '../../core/cases/edit-work.ts'
import { freshWork } from '../../core/cases/fresh-work.ts'
import { rowsOf } from '../../core/cases/library.ts'
import { acceptingSources, withHashes, workPaths } from '../../core/cases/work-sources.ts'
import { IDENTITY, translation } from '../../core/geometry/affine.ts'
import { affineTransform, IDENTITY_TRANSFORM } from '../../core/geometry/transform.ts'
import { checkCase, listLibrary } from '../library/list-library.ts'
import { basisOf } from './basis.ts'
import { currentHashes } from '../formats/current-hashes.ts'
import { readEstimate } from './estimates.ts'
import { keepEstimate } from './keep-estimate.ts'
import { mergeWork } from './merge-work.ts'
import { readWork, saveWork } from './work-file.ts'
import { workPlace } from './work-place.ts'

const pairAt = (x, offMm = 0) => ({ label: `${x}`, us: [x, 10, 10], mri: [x + offMm, 10, 10] })
const field = (value) => ({
  kind: 'displacement',
  interpolation: 'linear',
  field: { size: [2, 2, 2], voxelToRas: IDENTITY, vectors: new Float32Array(24).fill(value) },
})
const filesIn = (data) => ({
  mri: join(data, 'Case1', 'Case1-FLAIR.nii'),
  us: join(data, 'Case1', 'Case1-US-before.nii'),
})

function workOn(files, { landmarks = [pairAt(10)], usToMri = IDENTITY_TRANSFORM } = {}) {
  return freshWork('Case1', 'before', [{ files, usToMri, landmarks }])
}

async function subjectOf(work) {
  const sweep = activeSweep(work)
  return { work, sweep, registration: activeRegistration(sweep), hashes: await currentHashes(workPaths(work)) }
}

async function reviewed(work, id, decision = 'accept') {
  const subject = await subjectOf(work)
  const { sweep, registration } = subject
  const review = {
    id,
    decision,
    reviewer: 'Reviewer',
    notes: '',
    time: `2027-01-0${id}T10:00:00Z`,
    toleranceMm: 3,
    verdict: null,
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
async function setUp() {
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

function makeReadOnly(folder) {
  chmodSync(folder, 0o555)
  return () => chmodSync(folder, 0o755)
}

describe('saved work', () => {
  test('comes back whole after its folder has moved, with a file that stayed behind', async () => {
    const { root, data, store, work, place } = await setUp()
    const mask = join(root, 'mask.nii')
    writeFileSync(mask, 'mask')
    const corrected = addRegistration(
      { ...work, mask: sourceAt(mask) },
      { name: 'Zoë’s', origin: 'manual', usToMri: field(0.1) },
    )
    const saved = await reviewed(corrected, '1')
    await saveWork(saved, place)
    expect(readWork(place).work).toEqual(saved)

    mkdirSync(join(root, 'deeper'))
    renameSync(data, join(root, 'deeper', 'moved'))
    const { mri, us } = filesIn(join(root, 'deeper', 'moved'))
    const moved = readWork(workPlace(sourceAt(mri), store)).work
    expect(workPaths(moved)).toEqual([mri, mask, us])
    expect([moved.reviews, moved.sweeps[0].registrations]).toEqual([saved.reviews, saved.sweeps[0].registrations])
  })

  test('keeps every review, whatever a later save holds', async () => {
    const { work, place } = await setUp()
    const first = await reviewed(work, '1')
    await saveWork(first, place)
    await saveWork(await reviewed(work, '2', 'reject'), place)
    await saveWork({ ...work, reviews: [{ ...first.reviews[0], decision: 'unsure' }] }, place)
    expect(readWork(place).work.reviews.map(({ decision }) => decision)).toEqual(['accept', 'reject'])
  })

  test('ends with the last of many saves that were started at once', async () => {
    const { work, place } = await setUp()
    await Promise.all([1, 2, 3, 4, 5].map((toleranceMm) => saveWork({ ...work, toleranceMm }, place)))
    expect(readWork(place).work.toleranceMm).toBe(5)
  })

  test('keeps a sweep that the queue added, until it is removed', async () => {
    const { files, work, place } = await setUp()
    const both = mergeWork(work, workOn({ ...files, us: `${files.us}.gz` }))
    await saveWork(both, place)
    await saveWork(work, place)
    expect(readWork(place).work.sweeps).toHaveLength(2)
    await saveWork(work, place, [both.activeSweepId])
    expect(readWork(place).work.sweeps).toHaveLength(1)
  })

  test.each([
    ['{"version": 2}', 'newer Shiftscope'],
    ['{"version": 1, "swe', 'damaged'],
  ])('%s is reported and never overwritten', async (text, cause) => {
    const { work, place, rowIn } = await setUp()
    const path = join(await saveWork(work, place), 'work.json')
    writeFileSync(path, text)
    await expect(saveWork(work, place)).rejects.toThrow(cause)
    expect((await rowIn()).entry.failure).toContain(path)
    expect(readFileSync(path, 'utf8')).toBe(text)
  })

  test('survives a kill in the middle of saving', async () => {
    const { work, place } = await setUp()
    await saveWork(addRegistration(work, { name: 'moving', origin: 'manual', usToMri: field(work.toleranceMm) }), place)
    const script = `
      import { readWork, saveWork } from '${pathToFileURL(join(import.meta.dirname, 'work-file.ts')).href}'
      const place = ${JSON.stringify(place)}
      for (const { work } = readWork(place); ; console.log(work.toleranceMm)) {
        work.sweeps[0].registrations[1].usToMri.field.vectors = new Float32Array(24).fill(++work.toleranceMm)
        await saveWork(work, place)
      }`
    for (const delayMs of [0, 7, 23]) {
      const child = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '--eval', script])
      const confirmed = parseInt(String((await once(child.stdout, 'data'))[0]))
      setTimeout(() => child.kill('SIGKILL'), delayMs)
      await once(child, 'exit')
      const { toleranceMm, sweeps } = readWork(place).work
      expect(toleranceMm).toBeGreaterThanOrEqual(confirmed)
      expect(sweeps[0].registrations[1].usToMri).toEqual(field(toleranceMm))
    }
  })
})

describe.skipIf(process.platform === 'win32')('on read-only data', () => {
  test('work is kept privately, and follows the data to a new place but no other patient', async () => {
    const { root, data, work, place, rowIn } = await setUp()
    const restore = makeReadOnly(join(data, 'Case1'))
    expect(await saveWork(await reviewed(work, '1'), place)).toBe(place.folders[1])
    expect(readdirSync(join(data, 'Case1'))).toHaveLength(2)
    restore()
    cpSync(data, join(root, 'other'), { recursive: true })
    writeFileSync(filesIn(join(root, 'other')).mri, 'MRI')
    renameSync(data, join(root, 'mounted'))
    expect((await rowIn(join(root, 'other'))).registration).toBeNull()
    expect((await rowIn(join(root, 'mounted'))).registration.review).toMatchObject({
      decision: 'accept',
      outdated: false,
    })
  })

  test('work that came with the data is read and added to', async () => {
    const { work, place } = await setUp()
    onTestFinished(makeReadOnly(await saveWork(await reviewed(work, '1'), place)))
    await saveWork({ ...(await reviewed(work, '2')), toleranceMm: 4 }, place)
    expect(readWork(place)).toMatchObject({
      folder: place.folders[1],
      work: { toleranceMm: 4, reviews: [{ id: '1' }, { id: '2' }] },
    })
  })
})

describe('an assessment', () => {
  async function assessed() {
    const made = await setUp()
    const work = await reviewed(made.work, '1')
    await saveWork(work, made.place)
    await keepEstimate(made.place, await subjectOf(work), evenEstimate(2), 'method')
    return { ...made, work }
  }

  test('is listed without a second check, even after a move', async () => {
    const { root, data, store, rowIn } = await assessed()
    expect((await rowIn()).state).toBe('within')
    renameSync(data, join(root, 'moved'))
    expect(rowsOf((await listLibrary(join(root, 'moved'), store)).cases[0])[0].state).toBe('within')
  })

  test('is judged again when the tolerance or a landmark changes, which outdates its review', async () => {
    const { work, place, rowIn } = await assessed()
    await saveWork(
      editActiveSweep(work, ({ landmarks: [first] }) => ({ landmarks: [{ ...first, label: 'x', locked: true }] })),
      place,
    )
    expect((await rowIn()).registration.review.outdated).toBe(false)
    await saveWork({ ...work, toleranceMm: 1 }, place)
    expect(await rowIn()).toMatchObject({ state: 'exceeds', registration: { review: { outdated: true } } })
    await saveWork(
      editActiveSweep(work, () => ({ landmarks: [newLandmark(pairAt(10, 8))] })),
      place,
    )
    expect((await rowIn()).outcome).toMatchObject({ verdict: 'indeterminate', measuredMm: 8 })
  })

  test('shows no verdict once a source has changed, even with its size and date kept', async () => {
    const { files, work, place, rowIn } = await assessed()
    await rowIn()
    const { atime, mtime } = statSync(files.us)
    writeFileSync(files.us, 'US')
    utimesSync(files.us, atime, mtime)
    expect(await rowIn()).toMatchObject({ state: 'changed', outcome: null })
    const subject = await subjectOf(work)
    expect(readEstimate(place, subject)).toBeNull()
    await saveWork(acceptingSources(work, subject.hashes), place)
    expect(await rowIn()).toMatchObject({ state: 'stale', outcome: null, registration: { review: { outdated: true } } })
  })

  test('is read back only for its own method, and not when damaged', async () => {
    const { work, place } = await assessed()
    const subject = await subjectOf(work)
    expect(readEstimate(place, subject, 'method').estimate.map.errorMm).toEqual(evenEstimate(2).map.errorMm)
    expect(readEstimate(place, subject, 'another')).toBeNull()
    const estimates = join(place.folders[0], 'estimates')
    const array = readdirSync(estimates, { recursive: true }).find((name) => name.endsWith('.gz'))
    writeFileSync(join(estimates, array), gzipSync(gunzipSync(readFileSync(join(estimates, array))).fill(7)))
    expect(readEstimate(place, subject)).toBeNull()
  })
})

describe('opening files that have saved work', () => {
  const files = { ...filesIn('/data'), landmarks: '/data/pairs.tag' }
  const moved = (mm, transform = '/data/a.tfm') =>
    workOn({ ...files, transform }, { usToMri: affineTransform(translation([mm, 0, 0])) })

  test('keeps the edits, and when the landmark file changes, sets its old pairs aside', () => {
    const edited = editActiveSweep(mergeWork(undefined, workOn(files)), ({ landmarks: [first] }) => ({
      landmarks: [{ ...first, us: [1, 1, 1] }, newLandmark(pairAt(20))],
    }))
    expect(mergeWork(edited, workOn(files))).toEqual(edited)
    const { landmarks } = activeSweep(mergeWork(edited, workOn(files, { landmarks: [pairAt(30)] })))
    expect(landmarks.map(({ label, ignored }) => [label, ignored])).toEqual([
      ['30', false],
      ['10', true],
      ['20', false],
    ])
  })

  test('shows the transform that was asked for, or the correction that was made of it', () => {
    const corrected = addRegistration(mergeWork(undefined, moved(1)), {
      name: 'Nudged',
      origin: 'manual',
      usToMri: field(1),
    })
    const shown = (work) => activeRegistration(activeSweep(work))
    expect(shown(mergeWork(corrected, moved(1))).name).toBe('Nudged')
    const other = mergeWork(corrected, moved(2, '/data/b.tfm'))
    expect([shown(other), shown(mergeWork(other, moved(1)))].map(({ usToMri }) => usToMri.matrix[3])).toEqual([2, 1])
    const rewritten = mergeWork(corrected, moved(3))
    expect(shown(rewritten).usToMri.matrix[3]).toBe(3)
    expect(activeSweep(rewritten).registrations.map(({ name }) => name)).toEqual([
      'As acquired',
      'a (earlier)',
      'Nudged',
      'a',
    ])
  })

  test('adds another ultrasound as a second sweep', () => {
    const both = mergeWork(mergeWork(undefined, workOn(files)), workOn({ ...files, us: '/data/later.nii' }))
    expect([both.sweeps.map(({ name }) => name), activeSweep(both).us.path]).toEqual([
      ['Before resection', 'Before resection 2'],
      '/data/later.nii',
    ])
  })
})

test('a change to a header’s voxels, or deep in a folder, changes the hash', async () => {
  const folder = scratchFolder()
  const [header, voxels] = ['image.nhdr', join('series', 'image.raw')].map((name) => join(folder, name))
  const geometry = 'space: RAS\nspace directions: (1,0,0) (0,1,0) (0,0,1)\nspace origin: (0,0,0)'
  writeFileSync(
    header,
    `NRRD0004\ntype: uchar\ndimension: 3\nsizes: 2 2 2\n${geometry}\nencoding: raw\ndata file: series/image.raw\n`,
  )
  mkdirSync(join(folder, 'series'))
  writeFileSync(voxels, '12345678')
  const before = await currentHashes([header, folder])
  writeFileSync(voxels, '87654321')
  const after = await currentHashes([header, folder])
  for (const path of [header, folder]) expect(after[path]).not.toBe(before[path])
})
