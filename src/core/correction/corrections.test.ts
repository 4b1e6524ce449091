import { expect, test } from 'vitest'
import { rotation } from '../geometry/affine.ts'
import { affineTransform, invertTransform, pointMapper } from '../geometry/transform.ts'
import { distance } from '../geometry/vec3.ts'
import { landmarkCorrection, nudged } from './corrections.ts'

test('a nudge moves the MRI along the patient’s axes, whichever way the tracker’s lie', () => {
  // The tracker's x is the patient's anterior.
  const usToPatient = rotation([0, 0, Math.PI / 2])
  const shownAt = (nudge, mri) =>
    pointMapper(
      invertTransform(
        nudged(
          affineTransform(usToPatient),
          { shiftMm: [0, 0, 0], turnDegrees: [0, 0, 0], pivot: [0, 0, 0], ...nudge },
          usToPatient,
        ),
      ),
    )(mri)
  expect(distance(shownAt({ shiftMm: [0, 4, 0] }, [0, 0, 0]), [4, 0, 0])).toBeLessThan(1e-9)
  expect(distance(shownAt({ turnDegrees: [90, 0, 0], pivot: [10, 0, 0] }, [0, 15, 0]), [10, 0, 5])).toBeLessThan(1e-9)
})

test('a fit that mirrors tissue is refused', () => {
  const pairs = [
    [0, 0, 0],
    [20, 0, 0],
    [0, 20, 0],
    [0, 0, 20],
  ].map(([x, y, z]) => ({ label: '', us: [x, y, z], mri: [-x, y, z] }))
  expect(() => landmarkCorrection(pairs, 'affine')).toThrow('fold or mirror')
})
