import { describe, expect, test } from 'vitest'
import { pairAt, field, filesIn, workOn } from '../../../test/saved-case.ts'
import {
  activeRegistration,
  activeSweep,
  addRegistration,
  editActiveSweep,
  newLandmark,
} from '../../core/work/edit-work.ts'
import { acceptingSources, changedSources, withHashes } from '../../core/work/work-sources.ts'
import { translation } from '../../core/geometry/affine.ts'
import { affineTransform } from '../../core/geometry/transform.ts'
import { mergeWork } from './merge-work.ts'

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

  test('a changed transform file is reported, and once accepted vouches only for what was read from it', () => {
    const saved = withHashes(mergeWork(undefined, moved(1)), { '/data/a.tfm': 'old' })
    const now = { '/data/a.tfm': 'new' }
    const reread = mergeWork(saved, moved(2))
    for (const work of [saved, reread]) expect(changedSources(work, now)).toMatchObject([{ role: 'transform' }])
    const shown = (work, readPaths) => activeRegistration(activeSweep(acceptingSources(work, now, readPaths)))
    expect(shown(saved, [])).toMatchObject({ name: 'a (earlier)', file: undefined })
    expect(shown(reread, ['/data/a.tfm'])).toMatchObject({ name: 'a', file: { sha256: 'new' } })
  })

  test('adds another ultrasound as a second sweep', () => {
    const both = mergeWork(mergeWork(undefined, workOn(files)), workOn({ ...files, us: '/data/later.nii' }))
    expect([both.sweeps.map(({ name }) => name), activeSweep(both).us.path]).toEqual([
      ['Before resection', 'Before resection 2'],
      '/data/later.nii',
    ])
  })
})

test('landmarks that the user said were the other way round stay so when the folder is reopened', () => {
  const files = { mri: '/data/mri.nii', us: '/data/us.nii', landmarks: '/data/pairs.tag' }
  const asStored = { label: '', mri: [1, 2, 3] as const, us: [4, 5, 6] as const }
  const swapped = { ...asStored, mri: asStored.us, us: asStored.mri }
  const saved = mergeWork(undefined, workOn({ ...files, landmarkOrder: 'us-mri' }, { landmarks: [swapped] }))
  const reopened = (more = {}) =>
    activeSweep(mergeWork(saved, workOn({ ...files, ...more }, { landmarks: [asStored] })))
  expect(reopened().landmarks).toMatchObject([{ ...swapped, ignored: false }])
  expect(reopened({ landmarkOrder: 'mri-us' }).landmarks).toMatchObject([asStored, { ...swapped, ignored: true }])
})
