import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../../../test/run-cli.ts'
import { RESEARCH_NOTICE } from '../../core/assessment/assessment.ts'
import { OWN_CORRECTION_WARNING } from '../../core/display/verdict-look.ts'
import { IDENTITY } from '../../core/geometry/affine.ts'
import { convert } from './convert.ts'
import { labelOf } from './marks.ts'
import { readTransform } from './read-transform.ts'
import { readVolume } from './read-volume.ts'
import { openImage } from './volumes/open-image.ts'
import { writeVectorField, writeVolume } from './write-volume.ts'

const grid = { size: [2, 2, 2], voxelToRas: IDENTITY }

test('our own correction is known again, once, in every format that it is converted to', async () => {
  const folder = scratchFolder()
  const paths = ['field.nii.gz', 'a.tfm', 'a.xfm'].map((name) => join(folder, name))
  await writeVectorField(paths[0], { ...grid, vectors: new Float32Array(24) }, labelOf({ ownCorrection: true }))
  expect((await openImage(paths[0], {})).description).toContain(RESEARCH_NOTICE)
  for (const [n, path] of paths.entries()) {
    if (n > 0) await convert(paths[n - 1], path, {})
    expect((await readTransform(path)).warnings).toEqual([expect.stringContaining(OWN_CORRECTION_WARNING)])
  }
})

test.each([
  [false, false],
  [true, false],
  [false, true],
  [true, true],
])('a converted image keeps its marks: synthetic %s, own correction %s', async (synthetic, ownCorrection) => {
  const folder = scratchFolder()
  const paths = ['a.nii', 'a.nrrd', 'a.mnc', 'a.nii.gz'].map((name) => join(folder, name))
  await writeVolume(paths[0], { ...grid, voxels: new Uint8Array(8) }, labelOf({ synthetic, ownCorrection }))
  for (const [n, path] of paths.entries()) {
    if (n > 0) await convert(paths[n - 1], path, {})
    const warnings = ownCorrection ? [expect.stringContaining(OWN_CORRECTION_WARNING)] : []
    expect(await readVolume(path)).toMatchObject({ synthetic, warnings })
  }
})
