import { expect, test } from 'vitest'
import { guessRoles } from './guess-roles.ts'

test.each([
  { us: '/d/Case2-US-before.nii.gz', mri: '/d/Case2-FLAIR.nii.gz', landmarks: '/d/Case2-MRI-beforeUS.tag' },
  { mri: 'C:\\us\\01_mr_tal.mnc', us: 'C:\\us\\01a_us_tal.mnc', transform: 'C:\\us\\fit.xfm' },
  { mask: 'T1_tumour.nrrd', mri: 'T1.nrrd', us: 'US3DT.mnc', usLandmarks: 'us.mrk.json', mriLandmarks: 'mri.fcsv' },
])('files are placed by their names: %o', (roles) => {
  expect(guessRoles(Object.values(roles))).toEqual({ roles, sure: true })
})

test('names that say nothing, or two of a kind, are left for the user to confirm', () => {
  expect(guessRoles(['corpus.nii', 'b.nii'])).toEqual({ roles: { mri: 'corpus.nii', us: 'b.nii' }, sure: false })
  expect(guessRoles(['scan.nii', 'flair.nii'])).toEqual({ roles: { mri: 'flair.nii', us: 'scan.nii' }, sure: false })
  expect(guessRoles(['t1.nii', 'flair.nii', 'us.nii']).sure).toBe(false)
})
