import { linkSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { put, SAMPLE } from '../../../test/format-samples.ts'
import { runCli, scratchFolder } from '../../../test/run-cli.ts'
import { InputError } from '../../core/job/input-error.ts'
import { writeVolume } from '../formats/write-volume.ts'
import { protectInputs } from './protect-inputs.ts'
import { writeAtomically } from './write-atomically.ts'

test.for([
  ['ENOSPC', /disk is full/],
  ['EROFS', /read-only/],
  ['EACCES', /read-only/],
])('a write that fails with %s says why, and loses nothing', async ([code, cause]) => {
  const folder = scratchFolder()
  const path = put(folder, 'result.txt', 'before')
  function* failing() {
    yield 'half of it'
    throw Object.assign(new Error(code), { code })
  }
  const error = await writeAtomically(path, failing()).catch((thrown) => thrown)
  expect(error).toBeInstanceOf(InputError)
  expect(error.message).toMatch(cause)
  expect(readdirSync(folder)).toEqual(['result.txt'])
  expect(readFileSync(path, 'utf8')).toBe('before')
})

test('an input is protected under any of its names', async () => {
  const folder = scratchFolder()
  const input = put(folder, 'in/mri.nii', 'data')
  symlinkSync(join(folder, 'in'), join(folder, 'out'), 'junction')
  linkSync(input, join(folder, 'hard.nii'))
  for (const output of [input, join(folder, 'out/mri.nii'), join(folder, 'hard.nii')])
    await expect(protectInputs([input], [output])).rejects.toThrow(/one of the inputs/)
  await expect(
    protectInputs([input], [put(folder, 'other.nii', 'data'), join(folder, 'new.nii')]),
  ).resolves.toBeUndefined()
})

test('a file that an input needs is protected too', async () => {
  const folder = scratchFolder()
  const xfm = put(folder, 'a.xfm', 'MNI Transform File\nTransform_Type = Grid_Transform;\nDisplacement_Volume = a.mnc;')
  await expect(protectInputs([xfm], [put(folder, 'a.mnc', 'data')])).rejects.toThrow(/one of the inputs/)
})

test('convert and inspect work on awkward paths, and bad input exits with 2', async () => {
  const folder = scratchFolder()
  const [input, output] = [join(folder, 'tête 1.nii.gz'), join(folder, 'new folder', 'tête.mnc')]
  await writeVolume(input, SAMPLE)
  expect(runCli('convert', input, output).status).toBe(0)
  const at = put(folder, 'at.csv', 'x,y,z\n-31.5,12.25,44.75\n0,0,0')
  const answer = runCli('inspect', output, '--at', at, '--landmark-space', 'ras', '--json').json()
  expect(answer).toMatchObject({ kind: 'volume', size: SAMPLE.size, values: [-100, null], warnings: [] })
  expect(runCli('convert', input, input)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('overwritten'),
  })
})
