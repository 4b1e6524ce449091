import { execFile, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { createInterface } from 'node:readline'
import { promisify } from 'node:util'
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest'
import { startLive, until } from '../../../test/live-process.ts'
import { runCli, scratchFolder } from '../../../test/run-cli.ts'
import { applyToPoint, type Affine } from '../../core/geometry/affine.ts'
import { gridCorners } from '../../core/geometry/grid.ts'
import { distance } from '../../core/geometry/vec3.ts'
import { createJob } from '../compute/create-job.ts'
import { writeDemoCase } from '../demo/write-demo-case.ts'
import { flipWorld } from '../formats/lps.ts'
import { readLandmarks } from '../formats/read-landmarks.ts'
import { readVolume } from '../formats/read-volume.ts'
import { bytesOf } from '../formats/volumes/sample-types.ts'
import type { Received } from './decoder.ts'
import { imageMessage } from './image.ts'
import { Link } from './link.ts'
import { statusMessage, stringMessage, transformMessage } from './small-messages.ts'

/** Debian's library, unless the variable gives the compiler's flags for another build. */
const flags = (process.env.SHIFTSCOPE_IGTL_FLAGS ?? '-I/usr/include/openigtlink -lOpenIGTLink').split(' ')
const hasLibrary =
  spawnSync('c++', ['-E', '-xc++', '-', ...flags], { input: '#include <igtlConfigure.h>' }).status === 0

const VOXEL_TO_WORLD = [0.3, -0.56, 0, -101.25, 0.4, 0.42, 0, 57.5, 0, 0, -1.1, 233.125]
const MATRIX = [0.6, -0.8, 0, 12.5, 0.8, 0.6, 0, -130.25, 0, 0, 1, 77.125]
const COUNTING = Array.from({ length: 60 }, (_, n) => n)

/** Over a box of 200 voxels or millimetres a side. */
function expectSamePositions(actual: Affine, expected: Affine) {
  const corners = gridCorners({ size: [201, 201, 201], voxelToRas: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0] })
  const gaps = corners.map((point) => distance(applyToPoint(actual, point), applyToPoint(expected, point)))
  expect(Math.max(...gaps)).toBeLessThan(0.001)
}

describe.skipIf(!hasLibrary)('with the reference library', () => {
  let folder: string
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'shiftscope-'))
    const source = resolve(import.meta.dirname, '../../../test/reference-peer.cxx')
    await promisify(execFile)('c++', ['-std=c++17', '-w', source, '-o', join(folder, 'peer'), ...flags])
  })
  afterAll(() => rmSync(folder, { recursive: true }))

  function startPeer(...args: (string | number)[]) {
    const child = spawn(join(folder, 'peer'), args.map(String))
    onTestFinished(() => void child.kill())
    const printed: ReturnType<typeof JSON.parse>[] = []
    createInterface(child.stdout).on('line', (line) => printed.push(JSON.parse(line)))
    return { printed, status: once(child, 'close').then(([status]) => status) }
  }

  it.each(['client', 'server'])('exchanges every kind of message with it as the %s', async (mode) => {
    const received: Received[] = []
    const link = new Link({ onReceived: (item) => received.push(item) })
    onTestFinished(() => link.close())
    const peer = mode === 'client' ? startPeer(mode, await link.listen('127.0.0.1', 0)) : startPeer(mode)
    if (mode === 'server') link.connect('127.0.0.1', (await until(() => peer.printed.shift())).port)
    await until(() => received.some(({ kind }) => kind === 'points'))

    const volumes = received.filter((item) => item.kind === 'volume')
    expect(volumes).toHaveLength(36)
    for (const { device, volume } of volumes) {
      expect([volume.size, [...volume.voxels]]).toEqual([[5, 4, 3], COUNTING])
      expectSamePositions(volume.voxelToRas, device === 'LPS' ? flipWorld(VOXEL_TO_WORLD) : VOXEL_TO_WORLD)
    }
    const poses = received.filter((item) => item.kind === 'pose')
    expect(poses.map(({ device }) => device)).toEqual(['Registration', 'Reference', 'Stylus'])
    for (const { matrix } of poses) expectSamePositions(matrix, MATRIX)
    expect(received).toContainEqual({ kind: 'skipped', type: 'POSITION', device: 'Unknown' })
    expect(received.at(-1)).toMatchObject({ points: [{ label: 'Tumour', position: [10.5, -20.25, 30.125] }] })

    link.broadcast([
      imageMessage('Map', { size: [5, 4, 3], voxelToRas: VOXEL_TO_WORLD, voxels: Float32Array.from(COUNTING) }),
      transformMessage('Correction', MATRIX),
      statusMessage('Verdict', 1, 'within', 'Fine'),
      stringMessage('Verdict', 'done'),
    ])
    expect(await peer.status).toBe(0)
    const [image, transform, status] = peer.printed
    expect(image).toMatchObject({ device: 'Map', size: [5, 4, 3], space: 1, sum: 1770 })
    expectSamePositions(image.matrix, VOXEL_TO_WORLD)
    expectSamePositions(transform.matrix, MATRIX)
    expect(status).toMatchObject({ code: 1, name: 'within' })
  })

  it('gives a sweep from it the errors of the same sweep from a file, and sends back maps and the correction', async () => {
    const scratch = scratchFolder()
    const { mri, us, landmarks } = await writeDemoCase(scratch, {}, createJob())
    const live = startLive(['--mri', mri, '--listen', '0', '--out', join(scratch, 'live'), '--at', landmarks!])
    onTestFinished(async () => {
      await live.stop()
    })
    const { volume } = await readVolume(us)
    writeFileSync(join(scratch, 'raw'), bytesOf(Float32Array.from(volume.voxels)))
    const peer = startPeer('sweep', await live.port(), join(scratch, 'raw'), ...volume.size, ...volume.voxelToRas)
    expect(await peer.status).toBe(0)
    const sent = await live.line(({ sweep }) => sweep === 1)

    const out = join(scratch, 'file')
    const filed = runCli('assess', '--mri', mri, '--us', us, '--at', landmarks!, '--out', out, '--json').json()
    expect([sent.verdict, sent.reasons, sent.warnings]).toEqual([filed.verdict, filed.reasons, filed.warnings])
    for (const [n, { vectorMm }] of filed.points.entries())
      expect(distance(sent.points[n].vectorMm, vectorMm)).toBeLessThan(0.001)

    const named = (name: string) => peer.printed.find(({ device }) => device === name)
    const { volume: error } = await readVolume(join(out, 'error.nii.gz'))
    expectSamePositions(named('ShiftscopeError').matrix, error.voxelToRas)
    expect(named('ShiftscopeError').sum / [...error.voxels].reduce((sum, mm) => sum + (mm || 0), 0)).toBeCloseTo(1, 3)
    expect(named('ShiftscopeUncertain').size).toEqual(error.size)
    expect(named('ShiftscopeVerdict').text).toMatch(/^EXCEEDS TOLERANCE\. The mean error/)
    const { points, points2 } = await readLandmarks(landmarks!)
    const left = points2!.map((point, n) =>
      distance(applyToPoint(named('ShiftscopeCorrection').matrix, point), points[n]),
    )
    expect(left.reduce((sum, mm) => sum + mm) / left.length).toBeLessThan(2)
  })
})
