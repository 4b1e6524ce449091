import { readdirSync, readFileSync, renameSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { evenEstimate } from '../../../test/even-estimate.ts'
import { SAMPLE } from '../../../test/format-samples.ts'
import { field, pairAt, subjectOf, reviewed, setUp } from '../../../test/saved-case.ts'
import { addRegistration, editActiveSweep, newLandmark, sourceAt } from '../../core/work/edit-work.ts'
import { cohortOf } from '../../core/library/library-cohort.ts'
import { rowsOf } from '../../core/library/library.ts'
import { acceptingSources } from '../../core/work/work-sources.ts'
import { writeVolume } from '../formats/write-volume.ts'
import { listLibrary } from '../library/list-library.ts'
import { readEstimate } from './estimates.ts'
import { keepEstimate } from './keep-estimate.ts'
import { saveWork } from './work-file.ts'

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

  test('outdates its review when another estimator gives another verdict', async () => {
    const { work, place, rowIn } = await assessed()
    await keepEstimate(place, await subjectOf(work), evenEstimate(6), 'another')
    expect(await rowIn()).toMatchObject({ state: 'exceeds', registration: { review: { outdated: true } } })
  })

  test('is not judged by a mask that has changed since it was opened', async () => {
    const { root, work, place } = await assessed()
    const mask = join(root, 'mask.nii')
    await writeVolume(mask, SAMPLE)
    const subject = await subjectOf({ ...work, mask: sourceAt(mask) })
    await writeVolume(mask, { ...SAMPLE, voxels: SAMPLE.voxels.toReversed() })
    await expect(keepEstimate(place, subject, evenEstimate(2), 'method')).rejects.toThrow(/has changed/)
  })

  test('of the estimate’s own correction says so in the library', async () => {
    const { work, place, rowIn } = await assessed()
    const corrected = addRegistration(work, { name: 'Corrected', origin: 'own-estimate', usToMri: field(1) })
    await saveWork(corrected, place)
    await keepEstimate(place, await subjectOf(corrected), evenEstimate(0), 'method')
    const cautioned = cohortOf([(await rowIn()).entry]).filter(({ messages }) => /independent/.test(messages.join()))
    expect(cautioned).toMatchObject([{ method: 'Corrected', ownCorrection: true }])
  })

  test('is stale once the data set gains landmarks that it was not judged by', async () => {
    const { data, work, place, rowIn } = await assessed()
    await saveWork(
      editActiveSweep(work, () => ({ importedLandmarks: undefined })),
      place,
    )
    expect((await rowIn()).state).toBe('within')
    writeFileSync(join(data, 'Case1', 'Case1-MRI-beforeUS.tag'), 'pairs')
    const row = await rowIn()
    expect([row, cohortOf([row.entry])]).toMatchObject([{ state: 'stale' }, [{ outcome: null }]])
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
    await saveWork(acceptingSources(work, subject.hashes, []), place)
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
