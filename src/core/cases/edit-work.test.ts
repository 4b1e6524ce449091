import { expect, test } from 'vitest'
import { newLandmark, usedLandmarks, withPointAt } from './edit-work.ts'

test('a proposed pair measures nothing until the user has placed the proposed point', () => {
  const pair = { ...newLandmark({ label: '1', us: [0, 0, 0], mri: [4, 0, 0] }), proposed: 'mri' }
  const placed = withPointAt(pair, 'mri', [5, 0, 0])
  expect(usedLandmarks({ landmarks: [pair, withPointAt(pair, 'us', [1, 0, 0]), placed] })).toEqual([placed])
})
