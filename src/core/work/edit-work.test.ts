import { expect, test } from 'vitest'
import { OWN_CORRECTION_WARNING } from '../display/verdict-look.ts'
import { activeRegistration, descendsFrom, newLandmark, usedLandmarks, withPointAt } from './edit-work.ts'
import { freshWork } from './fresh-work.ts'

test('a proposed pair measures nothing until the user has placed the proposed point', () => {
  const pair = { ...newLandmark({ label: '1', us: [0, 0, 0], mri: [4, 0, 0] }), proposed: 'mri' }
  const placed = withPointAt(pair, 'mri', [5, 0, 0])
  expect(usedLandmarks({ landmarks: [pair, withPointAt(pair, 'us', [1, 0, 0]), placed] })).toEqual([placed])
})

test('a transform file that is marked as our own correction stays so in the work', () => {
  const isOwn = (warnings) => {
    const reading = { files: { mri: 'mri.nii', us: 'us.nii', transform: 'a.tfm' }, landmarks: [], warnings }
    const [sweep] = freshWork('Case', 'before', [reading]).sweeps
    return descendsFrom(sweep, activeRegistration(sweep), 'own-estimate')
  }
  expect([isOwn([]), isOwn([`a.tfm: ${OWN_CORRECTION_WARNING}`])]).toEqual([false, true])
})
