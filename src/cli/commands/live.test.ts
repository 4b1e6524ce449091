import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { startLive } from '../../../test/live-process.ts'
import { runCli, scratchFolder } from '../../../test/run-cli.ts'
import { translation } from '../../core/geometry/affine.ts'
import { seededRandom } from '../../core/numeric/random.ts'
import { findCases } from '../../engine/cases/find-cases.ts'
import { writeVolume } from '../../engine/formats/write-volume.ts'
import { imageMessage } from '../../engine/openigtlink/image.ts'
import { Link } from '../../engine/openigtlink/link.ts'

function noise(seed: number) {
  const random = seededRandom(seed)
  const voxels = Uint8Array.from({ length: 30 ** 3 }, () => 1 + random.index(255))
  return { size: [30, 30, 30] as const, voxelToRas: translation([0, 0, 0]), voxels }
}

it('connects as a client, answers each sweep, and has saved them when it is stopped', async () => {
  const out = scratchFolder()
  const messages = [imageMessage('MRI', noise(1)), imageMessage('US', noise(2))]
  const server = new Link({ onReceived: () => {}, onJoined: () => server.broadcast(messages) })
  onTestFinished(() => server.close())
  const address = `127.0.0.1:${await server.listen('127.0.0.1', 0)}`
  writeFileSync(join(out, 'profile.json'), JSON.stringify({ version: 1, roles: { mri: { device: 'MRI' } } }))
  const live = startLive(['--connect', address, '--profile', join(out, 'profile.json'), '--out', out])
  onTestFinished(async () => {
    await live.stop()
  })
  expect(await live.line(({ sweep }) => sweep)).toMatchObject({ sweep: 1, source: 'US', verdict: 'indeterminate' })
  expect(await live.stop()).toBe(0)
  expect(live.lines[0].connecting).toBe(address)
  expect((await findCases(out)).cases[0].sweeps).toHaveLength(1)
})

it('checks the set-up before the operation, and refuses a bad one', async () => {
  const out = scratchFolder()
  await writeVolume(join(out, 'mri.nii'), noise(1))
  const live = (...args: string[]) =>
    runCli('live', '--mri', join(out, 'mri.nii'), '--out', out, '--listen', '0', ...args)
  expect(live('--check', '0.1').stdout).toMatch(/✕ Connection +Nobody.*\n✓ MRI +mri.nii, 30 × 30 × 30[^]*NOT READY/)
  writeFileSync(join(out, 'profile.json'), '{"version": 2}')
  expect(live('--profile', join(out, 'profile.json'))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('another version'),
  })
  for (const option of ['--calibration', '--model'])
    expect(live('--check', '0.1', option, join(out, 'missing')).status).toBe(2)
})

it('plays a simulated operation in which the shift grows', () => {
  const { status, stdout } = runCli('demo', '--operation', '--pause', '0', '--out', scratchFolder(), '--json')
  const lines = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const errors = lines.map(({ overall }) => overall.meanErrorMm)
  expect([status, errors]).toEqual([0, errors.toSorted((a, b) => a - b)])
  expect(lines.map(({ stage }) => stage)).toEqual(['before', 'before', 'during', 'during', 'after'])
  expect(lines[4].verdict).toBe('exceeds')
})
