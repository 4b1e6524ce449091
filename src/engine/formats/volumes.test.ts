import { readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { expectNear, grids } from '../../../test/arbitraries.ts'
import {
  dicomFile,
  gzipFile,
  metaImage,
  multiFrameDicom,
  put,
  SAMPLE,
  writeDicomSeries,
  writeMinc2,
} from '../../../test/format-samples.ts'
import { scratchFolder } from '../../../test/run-cli.ts'
import { voxelCount } from '../../core/geometry/grid.ts'
import { formatNiftiVolume } from './nifti/format-nifti.ts'
import { readVolume } from './read-volume.ts'
import { bytesOf } from './volumes/sample-types.ts'
import { writeVolume } from './write-volume.ts'

async function expectVolume(path, wanted = SAMPLE, options = {}) {
  const { volume, warnings } = await readVolume(path, options)
  expect(volume.size).toEqual(wanted.size)
  expectNear(volume.voxelToRas, wanted.voxelToRas, 1e-4)
  expect([...volume.voxels]).toEqual([...wanted.voxels])
  return warnings
}

const nifti = (volume = SAMPLE) => Buffer.concat(formatNiftiVolume(volume, ''))

test.for(['nii', 'nii.gz', 'mnc', 'mnc.gz', 'nrrd'])(
  'any volume survives a round trip through .%s',
  async (extension) => {
    const path = join(scratchFolder(), `ça va/été 1.${extension}`)
    const types = fc.constantFrom(Uint8Array, Int8Array, Uint16Array, Int16Array, Int32Array, Uint32Array, Float32Array)
    const property = fc.property(grids, types, async (grid, Type) => {
      const volume = {
        ...grid,
        voxels: Type.from({ length: voxelCount(grid) }, (_, n) => (n === 3 ? NaN : 311.5 * n - 900)),
      }
      await writeVolume(path, volume)
      await expectVolume(path, volume)
    })
    await fc.assert(property, { seed: 2, numRuns: 25 })
  },
)

test('MINC2 is read, gzipped too', async () => {
  const path = await writeMinc2(join(scratchFolder(), 'tête 2.mnc'))
  await expectVolume(path)
  await expectVolume(gzipFile(path))
})

test('a link to a header finds the data beside its target', async () => {
  const [store, links] = [scratchFolder(), scratchFolder()]
  put(store, 'données 1.raw', bytesOf(SAMPLE.voxels))
  symlinkSync(put(store, 'a.mhd', metaImage(SAMPLE, 'données 1.raw')), join(links, 'linked.MHD'))
  await expectVolume(join(links, 'linked.MHD'))
})

test('infinite voxels become NaN', async () => {
  const voxels = Float32Array.from(SAMPLE.voxels).fill(-Infinity, 5, 6)
  const path = put(scratchFolder(), 'a.nii', nifti({ ...SAMPLE, voxels }))
  await expectVolume(path, { ...SAMPLE, voxels: voxels.with(5, NaN) })
})

describe('limits', () => {
  const claiming = (size) => nifti({ ...SAMPLE, size })
  const noise = Buffer.from(Uint8Array.from({ length: 2e5 }, (_, n) => (n * n * n) % 65521))

  test.for([
    ['beyond the limit', 'a.nii', claiming([1000, 1000, 1000]), /too large/],
    ['promising more than it holds', 'a.nii', claiming([700, 700, 700]), /truncated/],
    ['promising more than gzip could hold', 'a.nii.gz', gzipSync(claiming([700, 700, 700])), /truncated/],
    [
      'promising more than its gzip trailer',
      'a.nii.gz',
      gzipSync(Buffer.concat([claiming([400, 400, 200]), noise]), { level: 0 }),
      /not the size/,
    ],
    [
      'inflating beyond its promise',
      'a.nii.gz',
      gzipSync(Buffer.concat([nifti(), Buffer.alloc(2e7)])),
      /inflates to more/,
    ],
    ['of raw voxels', 'a.raw', noise, /no geometry/],
    ['of an unknown kind', 'a.png', noise, /not recognised/],
  ])('a file %s is refused', async ([, name, content, cause]) => {
    await expect(readVolume(put(scratchFolder(), name, content))).rejects.toThrow(cause)
  })

  test('a large gzip of several members, as bgzip writes, is read', async () => {
    const volume = { ...SAMPLE, size: [400, 400, 420], voxels: new Uint8Array(400 * 400 * 420).fill(9, -1) }
    const path = put(
      scratchFolder(),
      'a.nii.gz',
      Buffer.concat(formatNiftiVolume(volume, '').map((part) => gzipSync(part, { level: 1 }))),
    )
    expect((await readVolume(path)).volume.voxels.at(-1)).toBe(9)
  })

  test('reading can be cancelled', async () => {
    await expect(readVolume(put(scratchFolder(), 'a.nii', nifti()), { signal: AbortSignal.abort() })).rejects.toThrow(
      /abort/,
    )
  })
})

describe('DICOM', () => {
  test('a series is read from its folder, a folder above it, or one of its slices', async () => {
    const disc = scratchFolder()
    const series = writeDicomSeries(join(disc, 'étude 1', 'series'))
    put(series, 'notes.txt', 'not an image')
    for (const path of [series, disc, join(series, 'IM2')]) await expectVolume(path)
  })

  test('several series raise a question, and either answer picks one', async () => {
    const disc = scratchFolder()
    const other = { ...SAMPLE, voxels: SAMPLE.voxels.toReversed() }
    writeDicomSeries(join(disc, 'a'))
    writeDicomSeries(
      join(disc, 'b'),
      () => ({ '0020000e': ['UI', '2.25.2'], '00200011': ['IS', 7], '0008103e': ['LO', 'FLAIR'] }),
      other,
    )
    const { question, message } = await readVolume(disc, { role: 'mri' }).catch((error) => error)
    expect(question).toMatchObject({
      field: 'mriSeries',
      choices: [{ value: '1' }, { value: '7', label: 'series 7: MR FLAIR, 4 slices' }],
    })
    expect(message).toContain('--mri-series 7')
    await expectVolume(disc, other, { series: '7' })
    await expectVolume(disc, SAMPLE, { series: '2.25.1' })
  })

  test('spare high bits are dropped, and each slice has its own rescale', async () => {
    const folder = writeDicomSeries(scratchFolder(), (k, pixels) => ({
      '00280101': ['US', 12],
      '00281052': ['DS', k],
      '7fe00010': ['OW', pixels.map((value) => ((value - k) & 0xfff) | 0x5000)],
    }))
    await expectVolume(folder)
  })

  test('compressed pixels are decoded', async () => {
    const runLength = (pixels) => {
      const segment = (shift) => Buffer.of(pixels.length - 1, ...Array.from(pixels, (value) => value >> shift), 0x80)
      const header = new Uint32Array(16)
      header.set([2, 64, 64 + segment(8).length])
      return Buffer.concat([bytesOf(header), segment(8), segment(0)])
    }
    const compress = (_, pixels) => ({
      '00020010': ['UI', '1.2.840.10008.1.2.5'],
      '7fe00010': ['OB', runLength(pixels), true],
    })
    const folder = writeDicomSeries(scratchFolder(), compress)
    await expectVolume(folder)
    put(folder, 'IM2', readFileSync(join(folder, 'IM2')).subarray(0, -20))
    await expect(readVolume(folder)).rejects.toThrow(/IM2.*truncated/)
  })

  test('a multi-frame ultrasound is read only when it carries its geometry', async () => {
    const folder = scratchFolder()
    expect(await expectVolume(put(folder, 'a.dcm', multiFrameDicom('patient')))).toEqual([])
    expect(await expectVolume(put(folder, 'a.dcm', multiFrameDicom('volume')))).toEqual([
      expect.stringMatching(/not the patient/),
    ])
    await expect(readVolume(put(folder, 'a.dcm', multiFrameDicom(null)))).rejects.toThrow(
      /multi-frame image carries no geometry/,
    )
  })

  test.for([
    [/same place/, { '00200032': ['DS', [0, 0, 0]] }],
    [/colour/, { '00280004': ['CS', 'PALETTE COLOR'] }],
    [/Deflated/, { '00020010': ['UI', '1.2.840.10008.1.2.1.99'] }],
  ])('a series is refused: %s', async ([cause, elements]) => {
    await expect(readVolume(writeDicomSeries(scratchFolder(), () => elements))).rejects.toThrow(cause)
  })

  test('a slice that was cut before its pixels is named', async () => {
    const folder = writeDicomSeries(scratchFolder())
    put(folder, 'IM1', dicomFile({}))
    await expect(readVolume(folder)).rejects.toThrow(/IM1.*truncated/)
  })
})
