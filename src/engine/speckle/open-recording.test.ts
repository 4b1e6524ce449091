import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { range } from 'd3-array'
import { describe, expect, it } from 'vitest'
import { scratchFolder } from '../../../test/run-cli.ts'
import { dataPath, hasData } from '../../../test/shared-data.ts'
import { IDENTITY, scaling } from '../../core/geometry/affine.ts'
import { seededRandom } from '../../core/numeric/random.ts'
import { cut } from '../../core/speckle/signal/frame.ts'
import { detectFrame } from '../../core/speckle/signal/recording.ts'
import { FEATURES, featuresOf, sumsOf } from '../../core/speckle/statistics/features.ts'
import { sampleEnvelope } from '../../core/speckle/statistics/sampler.ts'
import { createJob } from '../compute/create-job.ts'
import { writeNpy } from '../curation/npy.ts'
import { writeVolume } from '../formats/write-volume.ts'
import { openRecording } from './open-recording.ts'

const { signal: never } = new AbortController()
const open = (path, signal = 'envelope', more = {}) => openRecording({ path, signal, ...more }, never)
const envelopeOf = async (path, signal, more, frame = 0) => [
  ...(await detectFrame(await open(path, signal, more), frame, createJob())).envelope,
]

function saved(name, ...parts) {
  const path = join(scratchFolder(), name)
  writeFileSync(
    path,
    Buffer.concat(parts.map((part) => Buffer.from(part.buffer ?? part, part.buffer ? undefined : 'latin1'))),
  )
  return path
}
const npy = (header, values) =>
  saved('a.npy', `\x93NUMPY\x01\x00${String.fromCharCode(header.length)}\x00${header}`, values)
const plus = (type, size, values) =>
  saved(
    'a.igs.mha',
    `NDims = 3\nDimSize = ${size}\nElementType = MET_SHORT\nUltrasoundImageOrientation = FM\nUltrasoundImageType = ${type}\nSeq_Frame0000_Timestamp = 1\nElementDataFile = LOCAL\n`,
    Int16Array.from(values),
  )

const voxels = Float32Array.from(range(24), (n) => n + 0.5)

it.each(['a.nii.gz', 'a.nrrd', 'a.npy'])('reads a sequence from %s', async (name) => {
  const path = join(scratchFolder(), name)
  await (name === 'a.npy'
    ? writeNpy(path, [2, 3, 4], voxels)
    : writeVolume(path, { size: [4, 3, 2], voxelToRas: IDENTITY, voxels }))
  expect(await open(path)).toMatchObject({ samples: 4, lines: 3, frames: 2 })
  expect(await envelopeOf(path, 'envelope', {}, 1)).toEqual([...voxels.subarray(12)])
})

it('refuses a reconstructed volume', async () => {
  const path = join(scratchFolder(), 'a.nii')
  await writeVolume(path, { size: [4, 3, 2], voxelToRas: scaling([0.5, 0.5, 0.5]), voxels })
  await expect(open(path)).rejects.toThrow(/3D volume.*B-mode/)
})

it('follows stated axes and Fortran order', async () => {
  const path = npy("{'descr': '<f4', 'fortran_order': True, 'shape': (2, 3), }", voxels.slice(0, 6))
  expect(await envelopeOf(path)).toEqual([0.5, 2.5, 4.5, 1.5, 3.5, 5.5])
  expect(await envelopeOf(path, 'envelope', { axes: 'samples,lines' })).toEqual([...voxels.subarray(0, 6)])
  await expect(open(path, 'envelope', { axes: 'samples,samples' })).rejects.toThrow(/2 × 3/)
})

it('finds Q in every layout', async () => {
  const pairs = [3, -4, 5, 12, -8, 15]
  for (const path of [
    npy("{'descr': '<c16', 'fortran_order': False, 'shape': (3,), }", Float64Array.from(pairs)),
    npy("{'descr': '<i2', 'fortran_order': False, 'shape': (3, 2), }", Int16Array.from(pairs)),
    plus('RF_IQ_LINE', '6 1 1', pairs),
    plus('RF_I_LINE_Q_LINE', '3 2 1', [3, 5, -8, -4, 12, 15]),
    saved('a.csv', 'I,Q\n3,-4\n5,12\n-8,15\n'),
  ])
    expect(await envelopeOf(path, 'iq')).toEqual([5, 13, 17])
})

it('detects the envelope of RF, filters a hum, and keeps its zero fill', async () => {
  const amplitude = (n) => 2 + Math.sin(n / 30)
  const rf = Float32Array.from(range(1000), (n) =>
    n < 900 ? amplitude(n) * Math.cos(1.2 * n) + 2 * Math.sin(n / 20) : 0,
  )
  const path = npy("{'descr': '<f4', 'fortran_order': False, 'shape': (1000,), }", rf)
  const envelope = await envelopeOf(path, 'rf')
  for (const n of range(100, 800, 37)) expect(envelope[n]).toBeCloseTo(amplitude(n), 1)
  expect(new Set(envelope.slice(900))).toEqual(new Set([0]))
  expect((await open(path, 'rf')).warnings.join()).toMatch(/high-pass/)
})

it.each([
  ['plain', '1.5,2.25\n3.5,4.75\n0.5,7.5\n'],
  ['titled, with decimal commas', 'Liver, day 2\n\na;b\n1,5;2,25\n3,5;4,75\n\n0,5;7,5\nMean;4,8\n'],
  ['labelled, with units', 'id,a,b\n,V,V\nx,1.5,2.25\ny,3.5,4.75\nz,0.5,7.5\n'],
  ['from pandas', ',0,1\r\n0,1.5,2.25\r\n1,3.5,4.75\r\n2,0.5,7.5\r\n'],
  ['from numpy.savetxt', '# a b\n1.5e0 2.25e0\n3.5e0 4.75e0\n5e-1 7.5e0\n'],
])('reads a table that is %s', async (_, text) => {
  expect(await envelopeOf(saved('a.csv', text))).toEqual([1.5, 3.5, 0.5, 2.25, 4.75, 7.5])
})

it.each([
  ['1.5\n-2\n', 'envelope', /negative values/],
  ['', 'envelope', /empty/],
  ['2.5\n2.5\n', 'envelope', /constant/],
  ['1.5\nfault\n2.5\n', 'envelope', /Line 2 holds "fault"/],
  ['a,b\n#DIV/0!,1.5\n2.5,3.5\n', 'envelope', /Line 2/],
  ['12\n255\n7\n', 'envelope', /8-bit/],
  ['1.5\n2.5\n', 'rf', /no negative values/],
  ['1.5\n2.5\n', 'bmode', /log-compressed/],
])('refuses %j as %s', async (text, signal, cause) => {
  await expect(open(saved('a.csv', text), signal)).rejects.toThrow(cause)
})

it("heeds a header's signal type, and a statement that 8 bits are linear", async () => {
  await expect(open(plus('BRIGHTNESS', '2 1 1', [300, 400]))).rejects.toThrow(/B-mode/)
  await expect(open(plus('RF_IQ_LINE', '2 1 1', [3, -4]), 'rf')).rejects.toThrow(/Declare it as IQ/)
  expect(await envelopeOf(saved('a.csv', '12\n255\n7\n'), 'envelope', { linear: true })).toEqual([12, 255, 7])
})

async function openPicture(lines, values, more) {
  const path = join(scratchFolder(), 'picture.npy')
  await writeNpy(path, [lines, values.length / lines], Float32Array.from(values))
  return (await open(path, 'envelope', more)).lines
}
const blended = (values, shift) => Array.from(values, (value, n) => 0.63 * value + 0.37 * (values[n + shift] ?? value))

it.each([
  [-0.3, 0],
  [-0.3, 1.25],
  [1.3, 0],
  [1.3, 1.25],
])('tells B-mode in floats from the envelope at log10 α = %d, k = %d', async (log10Alpha, k) => {
  const envelope = sampleEnvelope({ log10Alpha, k }, 64 * 256, seededRandom(1))
  const saturated = envelope.map((amplitude) => Math.min(amplitude, 2))
  for (const linear of [envelope, saturated]) expect(await openPicture(64, linear)).toBe(64)
  const grey = envelope.map((amplitude) => Math.max(0, 1 + Math.log10(amplitude / 8) / 2.5))
  for (const picture of [grey, blended(grey, 1)])
    await expect(openPicture(64, picture)).rejects.toThrow(/texture.*B-mode/)
  expect(await openPicture(64, grey, { linear: true })).toBe(64)
})

describe.skipIf(!hasData('speckle'))('real recordings', () => {
  it('are told from a real B-mode picture that was resampled to floats', async () => {
    const grey = readFileSync(dataPath('speckle/clarius-bmode/carotid_env.raw')).subarray(28)
    await expect(openPicture(304, blended(blended(grey, 1), 592))).rejects.toThrow(/texture.*B-mode/)
    for (const [file, signal] of [
      ['itk-mouse-liver/MouseLiverRF.mha', 'rf'],
      ['plus-rf/BkCurvilinearRfData.igs.mhd', 'iq'],
      ['plus-rf/UltrasonixLinearRfData.igs.mha', 'rf'],
    ]) {
      const { lines, envelope } = await detectFrame(await open(dataPath('speckle', file), signal), 0, createJob())
      expect(await openPicture(lines, envelope)).toBe(lines)
    }
  })

  // The reference's analytic signal wraps around each line, where ours is padded.
  it.each([
    [0, 'rf', 2],
    [1, 'iq', 5],
    [2, 'rf', 2],
  ])('give the reference features of patch %i', async (row, signal, digits) => {
    const { file, samples, lines, features } = JSON.parse(readFileSync(dataPath('speckle/reference.json'), 'utf8'))
      .real_patches.rows[row]
    const frame = await detectFrame(await open(dataPath('speckle', file), signal, { highPass: 0 }), 0, createJob())
    featuresOf(sumsOf(cut(frame, { samples, lines }).envelope)).forEach((feature, n) =>
      expect(feature / features[FEATURES[n]]).toBeCloseTo(1, digits),
    )
  })
})

it.skipIf(!hasData('resect'))("refuses RESECT's ultrasound", async () => {
  await expect(open(dataPath('resect/Case24/US/Case24-US-before.nii.gz')).then(({ frames }) => frames)).rejects.toThrow(
    /B-mode/,
  )
})
