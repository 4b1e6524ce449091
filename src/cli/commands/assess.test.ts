import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { runCli, scratchFolder } from '../../../test/run-cli.ts'
import { dataPath, hasData } from '../../../test/shared-data.ts'
import type { CaseFiles } from '../../core/cases/case-files.ts'
import { add, distance } from '../../core/geometry/vec3.ts'
import { createJob } from '../../engine/compute/create-job.ts'
import { writeDemoCase } from '../../engine/demo/write-demo-case.ts'
import { readLandmarks } from '../../engine/formats/read-landmarks.ts'

const assess = ({ mri, us }: CaseFiles, out: string, ...more: string[]) =>
  runCli('assess', '--mri', mri, '--us', us, '--out', out, '--json', ...more)

async function meanMiss(points, landmarks: string) {
  const truth = await readLandmarks(landmarks)
  return (
    points.reduce((sum, { ras, vectorMm }, n) => sum + distance(add(ras, vectorMm), truth.points[n]), 0) / points.length
  )
}

describe('on a synthetic case', () => {
  const root = mkdtempSync(join(tmpdir(), 'shiftscope-'))
  let files: CaseFiles
  let tag: string
  beforeAll(async () => {
    files = await writeDemoCase(root, {}, createJob())
    tag = files.landmarks!
  })
  afterAll(() => rmSync(root, { recursive: true }))

  test('the answer and the files agree with each other and with the truth', async () => {
    const out = scratchFolder()
    const answer = assess(files, out, '--at', tag).json()
    expect(answer).toMatchObject({ verdict: 'exceeds', toleranceMm: 3, warnings: [] })
    expect(await meanMiss(answer.points, tag)).toBeLessThan(0.6)
    expect(JSON.parse(readFileSync(join(out, 'assessment.json'), 'utf8'))).toEqual(answer)
    expect(readFileSync(join(out, 'report.html'), 'utf8')).toContain('not a medical device')
    const { values } = runCli('inspect', join(out, 'error.nii.gz'), '--at', tag, '--json').json()
    answer.points.forEach(({ errorMm }, n) => expect(Math.abs(values[n] - errorMm)).toBeLessThan(0.3))
    const { mapped } = runCli('inspect', join(out, 'correction.tfm'), '--at', tag, '--json').json()
    answer.points.forEach(({ ras, vectorMm }, n) => expect(distance(mapped[n], add(ras, vectorMm))).toBeLessThan(0.05))

    const correction = join(scratchFolder(), 'corrected.tfm')
    copyFileSync(join(out, 'correction.tfm'), correction)
    const corrected = assess(files, scratchFolder(), '--transform', correction, '--tolerance', '4', '--roi', tag).json()
    expect(corrected.verdict).toBe('within')
    expect(corrected.warnings).toContainEqual(expect.stringContaining('no independent evidence'))
    expect(corrected.reasons[0]).toMatch(/targets/)

    const refused = assess(files, out, '--transform', join(out, 'correction.tfm'))
    expect([refused.status, refused.stdout]).toEqual([2, ''])
    expect(refused.stderr).toMatch(/correction\.tfm.*overwritten/)

    const far = join(scratchFolder(), 'far.txt')
    writeFileSync(far, '1 0 0 400\n0 1 0 0\n0 0 1 400\n0 0 0 1\n')
    const lost = assess(files, out, '--transform', far, '--transform-direction', 'us-to-mri', '--at', tag).json()
    expect([lost.verdict, lost.points[0].errorMm, existsSync(join(out, 'correction.tfm'))]).toEqual([
      'indeterminate',
      null,
      false,
    ])
  })

  test('a calibration is fitted on two patients or more, and sets the intervals', () => {
    const folder = scratchFolder()
    const [manifest, calibration] = [join(folder, 'cases.csv'), join(folder, 'site.json')]
    const rows = ['id,mri,us,landmarks', ...['a', 'b'].map((id) => [id, files.mri, files.us, tag].join())]
    writeFileSync(manifest, rows.slice(0, 2).join('\n'))
    expect(runCli('calibrate', manifest, '--out', calibration).stderr).toMatch(/two or more patients/)
    writeFileSync(manifest, rows.join('\n'))
    const fitted = runCli('calibrate', manifest, '--out', calibration, '--json').json()
    expect(fitted.heldOut.map(({ coverage }) => coverage)).toEqual([1, 1])
    const later = { ...files, us: join(folder, 'US-after.nii.gz') }
    copyFileSync(files.us, later.us)
    const { points, warnings } = assess(later, folder, '--at', tag, '--calibration', calibration).json()
    expect(points[0].uncertaintyPartsMm.model).toBe(fitted.modelErrorMm)
    expect(warnings).toEqual([expect.stringContaining('not validated')])
  })

  test('a margin with no mask to grow is refused', () => {
    expect(assess(files, scratchFolder(), '--roi', tag, '--margin', '5').stderr).toMatch(/--margin grows a mask/)
  })

  test.each(['0', '-1', '2,5', 'three'])('a tolerance of %s is bad input', (tolerance) => {
    expect(assess(files, scratchFolder(), '--tolerance', tolerance).status).toBe(2)
  })
})

test.skipIf(!hasData('resect')).each([
  ['Case24', 'FLAIR', '5', 'within', 1.5],
  ['Case2', 'T1', '3', 'exceeds', 3.3],
])('%s %s at %s mm is %s', async (name, contrast, tolerance, verdict, missMm) => {
  const file = (folder: string, part: string) => dataPath('resect', name, folder, `${name}-${part}`)
  const tag = file('Landmarks', 'MRI-beforeUS.tag')
  const files = { mri: file('MRI', `${contrast}.nii.gz`), us: file('US', 'US-before.nii.gz') }
  const answer = assess(files, scratchFolder(), '--at', tag, '--tolerance', tolerance).json()
  expect(answer.verdict).toBe(verdict)
  expect(await meanMiss(answer.points, tag)).toBeLessThan(missMm)
})
