import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { describe, expect, onTestFinished, test } from 'vitest'
import { field, filesIn, workOn, reviewed, setUp } from '../../../test/saved-case.ts'
import { addRegistration, sourceAt } from '../../core/cases/edit-work.ts'
import { workPaths } from '../../core/cases/work-sources.ts'
import { mergeWork } from './merge-work.ts'
import { readWork, saveWork } from './work-file.ts'
import { workPlace } from './work-place.ts'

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
