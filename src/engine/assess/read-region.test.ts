import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../../../test/run-cli.ts'
import { newWork } from '../../core/work/edit-work.ts'
import { IDENTITY } from '../../core/geometry/affine.ts'
import { writeVolume } from '../formats/write-volume.ts'
import { readRegion } from './read-region.ts'

test('a mask has the margin that it has in the window, unless one is given', async () => {
  const path = join(scratchFolder(), 'mask.nii')
  await writeVolume(path, { size: [2, 2, 2], voxelToRas: IDENTITY, voxels: new Uint8Array(8).fill(1) })
  const marginOf = async (marginMm) => (await readRegion([path], marginMm, {})).region.marginMm
  expect(await marginOf(undefined)).toBe(newWork('Case', 'mri.nii', [{ id: '1' }]).marginMm)
  expect(await marginOf(0)).toBe(0)
})
