import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { mean } from 'simple-statistics'
import { afterAll, expect, test } from 'vitest'
import { runCli, scratchFolder } from '../../../test/run-cli.ts'
import { rasToVoxel } from '../../core/geometry/grid.ts'
import { sampleLinear } from '../../core/geometry/volume.ts'
import { createJob } from '../../engine/compute/create-job.ts'
import { loadCase } from '../../engine/cases/load-case.ts'
import { writeDemoCase } from '../../engine/demo/write-demo-case.ts'
import { readVolume } from '../../engine/formats/read-volume.ts'

const folder = mkdtempSync(join(tmpdir(), 'shiftscope-'))
afterAll(() => rmSync(folder, { recursive: true, force: true }))
const files = await writeDemoCase(folder, {}, createJob())
const demo = await loadCase(files, createJob())
const register = (...args) => runCli('register', '--mri', files.mri, '--us', files.us, '--json', ...args)
const valueAt = (volume, ras) => sampleLinear(volume, ...rasToVoxel(volume, ras))

test('the estimated correction removes most of the shift, and says that it is no check of itself', () => {
  const { landmarkErrorMm, warnings, transform } = register(
    '--landmarks',
    files.landmarks,
    '--out',
    scratchFolder(),
  ).json()
  expect(landmarkErrorMm.after).toBeLessThan(landmarkErrorMm.before / 2)
  expect(warnings.join()).toContain('no independent evidence')
  expect(readFileSync(transform, 'utf8')).toContain('Insight Transform File')
})

test.each(['mri', 'us'])(
  'after a B-spline fit on the %s grid, the MRI’s landmarks lie at the ultrasound’s',
  async (grid) => {
    const result = register(
      '--landmarks',
      files.landmarks,
      '--fit',
      'bspline',
      '--grid',
      grid,
      '--out',
      scratchFolder(),
    ).json()
    expect(result.landmarkErrorMm.after).toBeLessThan(0.05)
    const { volume } = await readVolume(result.mri)
    expect(volume.size).toEqual(demo[grid].size)
    const miss = (moved) =>
      mean(demo.landmarks.map(({ mri, us }) => Math.abs(valueAt(moved, us) - valueAt(demo.mri, mri))))
    expect(miss(volume)).toBeLessThan(miss(demo.mri) / 4)
  },
)

test('a fit without landmarks, and an output that is an input, are refused with nothing written', () => {
  const out = scratchFolder()
  expect(register('--fit', 'rigid', '--out', out)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('at least 3'),
  })
  const input = join(out, 'mri-registered.nii.gz')
  copyFileSync(files.mri, input)
  expect(register('--mri', input, '--out', out)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('one of the inputs'),
  })
  expect(existsSync(join(out, 'us-to-mri.tfm'))).toBe(false)
})
