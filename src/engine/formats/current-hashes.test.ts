import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../../../test/run-cli.ts'
import { currentHashes } from './current-hashes.ts'

test('a change to a header’s voxels, or deep in a folder, changes the hash', async () => {
  const folder = scratchFolder()
  const [header, voxels] = ['image.nhdr', join('series', 'image.raw')].map((name) => join(folder, name))
  const geometry = 'space: RAS\nspace directions: (1,0,0) (0,1,0) (0,0,1)\nspace origin: (0,0,0)'
  writeFileSync(
    header,
    `NRRD0004\ntype: uchar\ndimension: 3\nsizes: 2 2 2\n${geometry}\nencoding: raw\ndata file: series/image.raw\n`,
  )
  mkdirSync(join(folder, 'series'))
  writeFileSync(voxels, '12345678')
  const before = await currentHashes([header, folder])
  writeFileSync(voxels, '87654321')
  const after = await currentHashes([header, folder])
  for (const path of [header, folder]) expect(after[path]).not.toBe(before[path])
})

test('a change to an .xfm’s grid changes the hash', async () => {
  const folder = scratchFolder()
  const [xfm, grid] = ['warp.xfm', 'grid.mnc'].map((name) => join(folder, name))
  writeFileSync(xfm, 'MNI Transform File\nTransform_Type = Grid_Transform;\nDisplacement_Volume = grid.mnc;\n')
  writeFileSync(grid, 'one warp')
  const before = await currentHashes([xfm])
  writeFileSync(grid, 'another warp')
  expect(await currentHashes([xfm])).not.toEqual(before)
})
