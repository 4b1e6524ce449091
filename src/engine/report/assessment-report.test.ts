import { createHash } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { PNG } from 'pngjs'
import { expect, test } from 'vitest'
import { evenEstimate } from '../../../test/even-estimate.ts'
import { scratchFolder } from '../../../test/run-cli.ts'
import { Evidence } from '../../core/assessment/assessment.ts'
import { judge } from '../../core/assessment/judge.ts'
import { activeRegistration, addRegistration } from '../../core/work/edit-work.ts'
import { freshWork } from '../../core/work/fresh-work.ts'
import { chain, rotation, scaling } from '../../core/geometry/affine.ts'
import { affineTransform, IDENTITY_TRANSFORM } from '../../core/geometry/transform.ts'
import { renderAssessmentReport } from './assessment-report.ts'
import { renderWorkReport } from './work-report.ts'

/** Brighter towards the patient's right. */
const ramp = {
  size: [20, 20, 20],
  voxelToRas: scaling([2, 2, 2]),
  voxels: Float32Array.from({ length: 8000 }, (_, n) => 1 + (n % 20)),
}

function render({ estimate = evenEstimate(5), options = {}, ...changes } = {}) {
  const folder = scratchFolder()
  const files = { mri: join(folder, 'Surname-mri.nii'), us: join(folder, 'Surname-us.nii') }
  for (const [role, path] of Object.entries(files)) writeFileSync(path, role)
  const warnings = ['Surname-mri.nii: It is oblique.', `${files.us}: It is sheared.`]
  const loaded = { files, mri: ramp, us: ramp, usToMri: IDENTITY_TRANSFORM, landmarks: [], warnings, ...changes }
  const judgement = judge(estimate, { ...loaded, toleranceMm: 3, region: options.region })
  return renderAssessmentReport(loaded, { estimate, judgement }, { caseName: 'Surname', ...options })
}

function picture(report, label) {
  const [, data] = new RegExp(`${label}"><image [^>]*base64,([^"]+)`).exec(report)
  const { width, height, data: pixels } = PNG.sync.read(Buffer.from(data, 'base64'))
  return (across, down) => {
    const at = 4 * (Math.round(across * width) + width * Math.round(down * height))
    return [...pixels.subarray(at, at + 3)]
  }
}

test('it stands alone, hashes its files, and names them only when asked', async () => {
  const report = await render()
  for (const text of [
    'Exceeds tolerance',
    'not a medical device',
    'It is oblique',
    'no landmarks were given',
    'not been signed off',
  ])
    expect(report).toContain(text)
  expect(report).toContain(createHash('sha256').update('us').digest('hex'))
  expect(report).not.toMatch(/Surname|shiftscope-|<script|(src|href)="(?!data:)/)
  expect(await render({ options: { includeIdentifiers: true } })).toContain('Surname-mri.nii</code>')
})

test('no warning names a DICOM folder, or a file that is no part of this assessment', async () => {
  const warnings = [
    'Surname John: Its slices are uneven.',
    'Surname John holds only 4 different values.',
    'Surname navigation.tfm: It is taken to map ultrasound points to MRI points.',
    'The saved mask is left out. /data/John Surname/mask.nii: The file was not found.',
    'The saved mask is left out. C:\\data\\Surname\\mask.nii: The file was not found.',
  ]
  const report = await render({ files: { mri: join(scratchFolder(), 'Surname John'), us: 'us.nii' }, warnings })
  expect(report).not.toMatch(/Surname|John/)
  for (const text of ['[MRI file]: Its slices', 'taken to map', 'mask is left out']) expect(report).toContain(text)
})

test('it says which calibration set its intervals', async () => {
  const calibration = join(scratchFolder(), 'site.json')
  writeFileSync(calibration, 'site')
  expect(await render({ options: { calibration } })).toContain(createHash('sha256').update('site').digest('hex'))
})

test('users’ text stays text, and only a review of this assessment signs it off', async () => {
  const text = '<img src=x onerror="alert(1)">'
  const review = {
    decision: 'accept',
    reviewer: text,
    notes: text,
    time: '2027-01-02T10:00:00Z',
    sweepName: text,
    registrationName: text,
    toleranceMm: 3,
    verdict: 'exceeds',
    basis: 'old',
  }
  const options = {
    reviews: [review],
    registrationName: text,
    region: { targets: [{ label: text, ras: [10, 10, 10] }] },
  }
  const report = await render({
    landmarks: [{ label: text, mri: [15, 10, 10], us: [10, 10, 10] }],
    options: { ...options, basis: 'new' },
  })
  expect(report).not.toContain('<img')
  expect(report).toContain('Target &lt;img')
  expect(report).toContain('not been signed off')
  expect(await render({ options: { ...options, basis: 'old' } })).toContain('<b>Accepted</b> by &lt;img')
  const otherVerdict = await render({ estimate: evenEstimate(0), options: { ...options, basis: 'old' } })
  expect(otherVerdict).toContain('not been signed off')
})

test('the patient’s right is on the left, even when the tracker’s axes are turned', async () => {
  const turn = rotation([0, 0, Math.PI], [19, 19, 19])
  const turned = { us: { ...ramp, voxelToRas: chain(ramp.voxelToRas, turn) }, usToMri: affineTransform(turn) }
  for (const [report, direction] of [
    [await render(), 'right'],
    [await render(turned), 'left'],
  ]) {
    expect(report).toContain(`MRI lies 5 mm ${direction}`)
    expect(report).toMatch(/<text x="6" [^>]*>R</)
    for (const label of ['axial: Ultrasound', 'axial: MRI as registered'])
      expect(picture(report, label)(0.25, 0.5)[0]).toBeGreaterThan(picture(report, label)(0.75, 0.5)[0] + 100)
  }
})

test('where there is no evidence there is no colour, and no number', async () => {
  const estimate = evenEstimate(5)
  const { evidence, errorMm, lowerMm, upperMm, uncertaintyMm } = estimate.map
  const blank = (index) => {
    evidence[index] = Evidence.noSignal
    for (const values of [errorMm, lowerMm, upperMm, uncertaintyMm]) values[index] = NaN
  }
  evidence.forEach((_, index) => index % 20 < 10 && blank(index))
  const colourfulness = (rgb) => Math.max(...rgb) - Math.min(...rgb)
  const error = picture(await render({ estimate }), 'axial: Error')
  expect(colourfulness(error(0.25, 0.5))).toBeGreaterThan(60)
  expect(colourfulness(error(0.75, 0.5))).toBeLessThan(15)

  evidence.forEach((_, index) => blank(index))
  const report = await render({ estimate, synthetic: true, options: { stage: 'after' } })
  for (const text of ['lacks evidence', 'shadow or no echo', 'Synthetic case', 'not validated on real data'])
    expect(report).toContain(text)
  expect(report.replace(/base64,[^"]+/g, '')).not.toMatch(/NaN|undefined|null/)
})

test('a report of work names no transform file, and says what each correction owes to', async () => {
  const files = { mri: '/mri.nii', us: '/us.nii', transform: '/Surname-navigation.tfm' }
  const reportOf = (work) => {
    const subject = { work, hashes: {}, sweep: work.sweeps[0], registration: activeRegistration(work.sweeps[0]) }
    return renderWorkReport(subject, { mri: ramp, us: ramp, warnings: [] }, evenEstimate(1), {})
  }
  const corrected = (work, origin) => addRegistration(work, { name: origin, origin, usToMri: IDENTITY_TRANSFORM })
  const work = freshWork('Surname', 'before', [{ files, usToMri: IDENTITY_TRANSFORM, landmarks: [] }])
  expect(await reportOf(work)).not.toContain('Surname')
  const nudged = corrected(corrected(work, 'own-estimate'), 'manual')
  expect(await reportOf(nudged)).toContain('own correction')
  const fitted = await reportOf(corrected(nudged, 'landmark-fit'))
  expect(fitted).toContain('fitted to the landmarks')
  expect(fitted).not.toContain('own correction')
})
