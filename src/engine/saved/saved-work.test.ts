import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { describe, expect, onTestFinished, test } from 'vitest'
import { field, filesIn, pairAt, workOn, reviewed, setUp } from '../../../test/saved-case.ts'
import { addRegistration, editActiveSweep, newLandmark, sourceAt } from '../../core/work/edit-work.ts'
import { withHashes, workPaths } from '../../core/work/work-sources.ts'
import { currentHashes } from '../formats/current-hashes.ts'
import { mergeWork } from './merge-work.ts'
import { readWork, saveWork } from './work-file.ts'
import { workPlace } from './work-place.ts'

const WORK_FILE_MODULE = pathToFileURL(join(import.meta.dirname, 'work-file.ts')).href
const runScript = (script) => spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '--eval', script])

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
    await saveWork(work, place, { base: work })
    expect(readWork(place).work.sweeps).toHaveLength(2)
    await saveWork(work, place, { base: both })
    expect(readWork(place).work.sweeps).toHaveLength(1)
  })

  test.each([
    ['{"version": 2}', 'newer Shiftscope'],
    ['{"version": 1, "swe', 'damaged'],
  ])('%s is reported and never overwritten', async (text, cause) => {
    const { work, place, rowIn } = await setUp()
    const path = join((await saveWork(work, place)).folder, 'work.json')
    writeFileSync(path, text)
    await expect(saveWork(work, place)).rejects.toThrow(cause)
    expect((await rowIn()).entry.failure).toContain(path)
    expect(readFileSync(path, 'utf8')).toBe(text)
  })

  test('survives a kill in the middle of saving', async () => {
    const { work, place } = await setUp()
    await saveWork(addRegistration(work, { name: 'moving', origin: 'manual', usToMri: field(work.toleranceMm) }), place)
    const script = `
      import { readWork, saveWork } from '${WORK_FILE_MODULE}'
      const place = ${JSON.stringify(place)}
      for (const { work } = readWork(place); ; console.log(work.toleranceMm)) {
        work.sweeps[0].registrations[1].usToMri.field.vectors = new Float32Array(24).fill(++work.toleranceMm)
        await saveWork(work, place)
      }`
    for (const delayMs of [0, 7, 23]) {
      const child = runScript(script)
      const confirmed = parseInt(String((await once(child.stdout, 'data'))[0]))
      setTimeout(() => child.kill('SIGKILL'), delayMs)
      await once(child, 'exit')
      const { toleranceMm, sweeps } = readWork(place).work
      expect(toleranceMm).toBeGreaterThanOrEqual(confirmed)
      expect(sweeps[0].registrations[1].usToMri).toEqual(field(toleranceMm))
    }
  })
})

const targetAt = (x) => ({ id: `${x}`, label: '', ras: [x, 0, 0] })
const withLandmark = (work, x) =>
  editActiveSweep(work, ({ landmarks }) => ({ landmarks: [...landmarks, newLandmark(pairAt(x))] }))

describe('two accounts on one case', () => {
  test('keep each other’s edits, though neither had seen it saved', async () => {
    const { files, work, place } = await setUp()
    const other = withHashes(mergeWork(undefined, workOn(files)), await currentHashes(workPaths(work)))
    for (const opened of [work, other]) expect((await saveWork(opened, place, { base: null })).conflicts).toEqual([])
    await saveWork({ ...withLandmark(work, 20), toleranceMm: 2 }, place, { base: work })
    const theirs = { ...withLandmark(other, 30), targets: [targetAt(1)] }
    await saveWork(theirs, place, { base: other })
    await saveWork({ ...theirs, targets: [] }, place, { base: theirs })
    const { toleranceMm, targets, sweeps } = readWork(place).work
    expect([toleranceMm, targets, sweeps[0].landmarks.map(({ label }) => label)]).toEqual([2, [], ['10', '30', '20']])
  })

  test('replace the same thing only when told to', async () => {
    const { work, place } = await setUp()
    await saveWork({ ...work, toleranceMm: 2, marginMm: 1 }, place, { base: work })
    const edited = { ...work, toleranceMm: 4 }
    expect((await saveWork(edited, place, { base: work })).conflicts).toEqual(['the tolerance'])
    expect(readWork(place).work.toleranceMm).toBe(2)
    await saveWork(edited, place, { base: work, overrule: true })
    expect(readWork(place).work).toMatchObject({ toleranceMm: 4, marginMm: 1 })
  })

  test('lose nothing when two processes save at once', async () => {
    const { work, place } = await setUp()
    await saveWork(work, place)
    const adding = (first) => `
      import { saveWork } from '${WORK_FILE_MODULE}'
      for (let x = ${first}, base = ${JSON.stringify(work)}; x < ${first + 20}; x++) {
        const work = { ...base, targets: [...base.targets, { id: String(x), label: '', ras: [x, 0, 0] }] }
        await saveWork(work, ${JSON.stringify(place)}, { base })
        base = work
      }`
    await Promise.all([0, 100].map((first) => once(runScript(adding(first)), 'exit')))
    expect(readWork(place).work.targets).toHaveLength(40)
  })

  test.skipIf(process.platform === 'win32')('lose nothing when only one may write beside the data', async () => {
    const { work, place } = await setUp()
    const owner = workPlace(work.mri, {})
    const { folder } = await saveWork(work, owner)
    const restore = makeReadOnly(folder)
    await saveWork({ ...work, targets: [targetAt(1)] }, place, { base: work })
    restore()
    await saveWork({ ...work, toleranceMm: 2 }, owner, { base: work })
    const both = readWork(place).work
    expect(both).toMatchObject({ toleranceMm: 2, targets: [targetAt(1)] })
    await saveWork({ ...both, targets: [] }, place, { base: both })
    expect([readWork(place).work.targets, readWork(owner).work.toleranceMm]).toEqual([[], 2])
  })
})

describe.skipIf(process.platform === 'win32')('on read-only data', () => {
  test('work is kept privately, and follows the data to a new place but no other patient', async () => {
    const { root, data, work, place, rowIn } = await setUp()
    const restore = makeReadOnly(join(data, 'Case1'))
    expect((await saveWork(await reviewed(work, '1'), place)).folder).toBe(place.folders[1])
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
    onTestFinished(makeReadOnly((await saveWork(await reviewed(work, '1'), place)).folder))
    await saveWork({ ...(await reviewed(work, '2')), toleranceMm: 4 }, place)
    expect(readWork(place)).toMatchObject({
      folder: place.folders[1],
      work: { toleranceMm: 4, reviews: [{ id: '1' }, { id: '2' }] },
    })
  })
})
