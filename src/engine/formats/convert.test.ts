import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../../../test/run-cli.ts'
import { IDENTITY } from '../../core/geometry/affine.ts'
import { IDENTITY_TRANSFORM } from '../../core/geometry/transform.ts'
import { convert } from './convert.ts'
import { OWN_CORRECTION_LABEL } from './own-correction.ts'
import { readTransform } from './read-transform.ts'
import { readVolume } from './read-volume.ts'
import { imageLabel } from './write-options.ts'
import { writeTransform } from './write-transform.ts'
import { writeVolume } from './write-volume.ts'

test('a converted file still says that it is our own correction, or synthetic', async () => {
  const folder = scratchFolder()
  const [tfm, xfm, nii, gz] = ['a.tfm', 'a.xfm', 'a.nii', 'a.nii.gz'].map((name) => join(folder, name))
  await writeTransform(tfm, IDENTITY_TRANSFORM, OWN_CORRECTION_LABEL)
  await convert(tfm, xfm, {})
  expect((await readTransform(xfm)).warnings.join()).toContain('no independent evidence')
  const volume = { size: [2, 2, 2], voxelToRas: IDENTITY, voxels: new Uint8Array(8) }
  await writeVolume(nii, volume, imageLabel({ synthetic: true }))
  await convert(nii, gz, {})
  expect((await readVolume(gz)).synthetic).toBe(true)
})
