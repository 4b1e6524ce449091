import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, expect, it, onTestFinished } from 'vitest'
import { dial, until, write } from '../../../test/live-process.ts'
import { scratchFolder } from '../../../test/run-cli.ts'
import { applyToPoint, chain, invertAffine, rotation, translation, type Affine } from '../../core/geometry/affine.ts'
import { gridCentre } from '../../core/geometry/grid.ts'
import { resample } from '../../core/geometry/resample.ts'
import { IDENTITY_TRANSFORM } from '../../core/geometry/transform.ts'
import { distance, type Vec3 } from '../../core/geometry/vec3.ts'
import type { Volume } from '../../core/geometry/volume.ts'
import { profileSchema } from '../../core/live/profile.ts'
import { readiness } from '../../core/live/readiness.ts'
import { roleOf } from '../../core/live/roles.ts'
import { centredGrid } from '../../core/simulation/grids.ts'
import { simulateCase } from '../../core/simulation/simulate-case.ts'
import { createJob } from '../compute/create-job.ts'
import { sha256 } from '../files/hash-file.ts'
import { flipMapping } from '../formats/lps.ts'
import { readVolume } from '../formats/read-volume.ts'
import { writeVolume } from '../formats/write-volume.ts'
import { checkCase, listLibrary } from '../library/list-library.ts'
import type { Received } from '../openigtlink/decoder.ts'
import { imageMessage } from '../openigtlink/image.ts'
import { Link } from '../openigtlink/link.ts'
import { formatMessage, type Message } from '../openigtlink/message.ts'
import { pointMessage, transformMessage } from '../openigtlink/small-messages.ts'
import { openReplay } from './replay.ts'
import type { SessionEvent } from './session-events.ts'
import { Theatre, type TheatreOptions } from './theatre.ts'
import { FolderWatcher } from './watch-folder.ts'

const job = createJob()
const settings = { toleranceMm: 3, stage: 'before', againstFirst: false } as const
let mri: Volume, us: Volume, centre: Vec3

beforeAll(async () => {
  const whole = await simulateCase({ shift: { meanMm: 6, sagMm: 0, rotationDegrees: 0 } }, job)
  centre = gridCentre(whole.us)
  us = await resample(whole.us, centredGrid([72, 72, 72], 0.7, translation(centre)), IDENTITY_TRANSFORM, job)
  mri = await resample(whole.mri, centredGrid([80, 80, 80], 1.2, translation(centre)), IDENTITY_TRANSFORM, job)
})

const moved = (volume: Volume, by: Affine): Volume => ({ ...volume, voxelToRas: chain(volume.voxelToRas, by) })

function recorder() {
  const [lines, notices]: [ReturnType<typeof JSON.parse>[], string[]] = [[], []]
  const emit = (event: SessionEvent) => {
    if (event.kind === 'line') lines.push(event.line)
    if (event.kind === 'notice') notices.push(event.text)
  }
  return { lines, notices, emit }
}

async function open(roles = {}, options: Partial<TheatreOptions> = {}) {
  const { emit, ...heard } = recorder()
  const profile = profileSchema.parse({ version: 1, connection: { mode: 'listen', port: 0 }, roles })
  const all = { profile, settings, mri: { name: 'MRI', volume: mri }, out: scratchFolder(), at: [centre], ...options }
  const theatre = await Theatre.open(all, job, emit)
  onTestFinished(() => theatre.close())
  const socket = await dial(theatre.port!)
  const send = (...messages: Message[]) =>
    write(socket, Buffer.concat(messages.map((message) => formatMessage(message))))
  return { ...heard, theatre, session: theatre.session, socket, send, out: all.out }
}

it('lets the newest sweep win, saves them all for the library, goes on after a restart, and replays', async () => {
  const { theatre, send, lines, notices, out } = await open()
  const frame = imageMessage('Video', { ...us, size: [72, 72, 1] })
  await send(frame, frame)
  for (const name of ['A', 'B', 'US-during']) theatre.intake.takeVolume({ name, volume: us })
  await until(() => lines.length === 3)
  await theatre.close()
  const [first, second, answer] = lines.toSorted((a, b) => a.sweep - b.sweep)
  expect([first, second]).toMatchObject([
    { sweep: 1, superseded: true },
    { sweep: 2, superseded: true },
  ])
  expect(answer).toMatchObject({ sweep: 3, stage: 'during', verdict: 'exceeds', stale: null })
  expect(notices.filter((text) => text.includes('2D frames'))).toHaveLength(1)
  expect(existsSync(join(answer.folder, 'report.html'))).toBe(true)

  const { cases } = await listLibrary(out, {})
  const { found, status } = await checkCase(cases[0].found, {})
  for (const { path } of found.sweeps) expect(sha256((await readVolume(path)).volume.voxels)).toBe(sha256(us.voxels))
  expect(found.sweeps.map(({ stage }) => stage)).toEqual(['before', 'before', 'during'])
  expect(status?.sweeps[0].registrations[0]).toMatchObject({ stale: false, outcome: { verdict: 'exceeds' } })

  const replayed = recorder()
  const replay = await openReplay(out, { settings, out: scratchFolder(), at: [centre] }, job, replayed.emit)
  await replay.play(0)
  await replay.theatre.close()
  expect(replayed.lines.map(({ points }) => points)).toEqual([answer.points, answer.points, answer.points])

  const again = await open({}, { out, settings: { ...settings, againstFirst: true } })
  expect(again.session.state.sweeps.map(({ againstMri }) => againstMri?.verdict)).toEqual([
    undefined,
    undefined,
    'exceeds',
  ])
  await again.send(imageMessage('US', moved(us, translation([0, 0, 2]))))
  const { sweep, againstFirst } = await until(() => again.lines[1])
  expect(sweep).toBe(4)
  expect(distance(againstFirst.points[0].vectorMm, [0, 0, -2])).toBeLessThan(0.5)
}, 400_000)

it('waits for the whole chain, follows each stated direction, and knows when a result or a tool is stale', async () => {
  const patientToMri = chain(rotation([0.1, 0.2, -0.3]), translation([30, -20, 10]))
  const referenceToTracker = chain(rotation([0.5, 0, 0.2]), translation([100, 50, -900]))
  const mriToTracker = chain(invertAffine(patientToMri), referenceToTracker)
  const roles = {
    mri: { device: 'T2*' },
    sweep: { device: 'Sweep', frame: 'tracker' },
    registration: { device: 'Registration', direction: 'mri-to-us', space: 'lps' },
    reference: { device: 'Reference', direction: 'reference-to-tracker' },
    tool: { device: 'Stylus', direction: 'tool-to-frame', frame: 'tracker', tipMm: [0, 0, 5] },
    targets: { device: 'Targets' },
  }
  const { theatre, session, socket, send, lines } = await open(roles, { mri: undefined })
  const registration = transformMessage('Registration', flipMapping(invertAffine(patientToMri)))
  const reference = transformMessage('Reference', referenceToTracker)
  await send(imageMessage('Sweep', moved(us, mriToTracker)))
  await until(() => session.state.sweeps.length)
  expect(session.state.missing).toEqual(['mri', 'registration', 'reference'])
  await send(imageMessage('T2 FLAIR', mri), reference)
  await until(() => session.state.missing.length === 1)
  const checks = readiness(session.state, theatre.sources, false)
  expect(checks.filter(({ standing }) => standing === 'waiting')).toMatchObject([{ subject: 'Registration' }])
  expect(session.state.sweeps[0].status).toBe('waiting')
  await send(registration)
  const { overall, warnings } = await until(() => lines[0])
  expect(Math.abs(overall.meanErrorMm - 6)).toBeLessThan(1)
  expect(warnings.join()).toContain('pose from another moment')

  const stylus = transformMessage('Stylus', chain(translation([0, 0, -5]), translation(centre), mriToTracker))
  const tracker = setInterval(() => void send(registration, reference, stylus), 16)
  onTestFinished(() => clearInterval(tracker))
  const tool = await until(() => [session.tool].find((reading) => reading.tracked))
  expect(distance(applyToPoint(patientToMri, tool.tipRas), centre)).toBeLessThan(0.001)
  expect(Math.abs(tool.estimate!.errorMm! - 6)).toBeLessThan(1)
  expect(session.stale).toBeNull()
  clearInterval(tracker)
  await until(() => !session.tool.tracked)

  await send(pointMessage('Targets', [{ label: 'Tumour', position: centre }]))
  expect((await until(() => lines[1])).reasons.join()).toMatch(/target/i)

  const replies: Received[] = []
  const slicer = new Link({ onReceived: (reply) => replies.push(reply) })
  onTestFinished(() => slicer.close())
  slicer.connect('127.0.0.1', theatre.port!)
  await until(() => slicer.peers.size)
  slicer.broadcast([{ type: 'GET_TRANS', device: '', content: Buffer.alloc(0) }])
  const { matrix } = await until(() => replies.find((reply) => reply.kind === 'pose'))
  theatre.intake.receive({ kind: 'pose', device: 'Registration', matrix, valid: true, timestamp: 0 })
  expect(session.stale).toBe('The registration has changed.')
  const corrected = await until(() => lines.find(({ folder }) => folder.endsWith('assessment-2')))
  expect(corrected.overall.meanErrorMm).toBeLessThan(1.5)
  expect(corrected.warnings.join()).toContain('own correction')

  await write(socket, formatMessage(registration).fill(1, 60, 62))
  expect(await until(() => session.stale)).toContain('registration is unfinished or unusable')
  socket.write(formatMessage(imageMessage('Sweep', us)).subarray(0, 1000))
  await until(() => session.stale === 'A new sweep is arriving.')
  socket.destroy()
  await until(() => session.stale?.includes('Send it again'))
})

it('takes a file from the watched folder once it is complete, and leaves older files alone', async () => {
  const watch = scratchFolder()
  await writeVolume(join(watch, 'yesterday.nii'), us)
  const bytes = readFileSync(join(watch, 'yesterday.nii'))
  const { lines, session } = await open({}, { watch })
  writeFileSync(join(watch, 'after.nii'), bytes.subarray(0, 5000))
  await until(() => session.inputs.sweepsArriving)
  appendFileSync(join(watch, 'after.nii'), bytes.subarray(5000))
  expect(await until(() => lines[0])).toMatchObject({ sweep: 1, source: 'after', stage: 'after', verdict: 'exceeds' })
})

it('waits out a writer that pauses, and gives up on a file that stays unreadable', async () => {
  const folder = scratchFolder()
  const calls: string[] = []
  const watcher = await FolderWatcher.open(folder, {
    wants: (name) => !name.endsWith('.raw'),
    begun: (name) => calls.push(`begun ${name}`),
    take: async (name) => void calls.push(`${readFileSync(join(folder, 'a.raw'), 'utf8')} ${name}`),
    giveUp: (name) => calls.push(`gave up ${name}`),
  })
  const pollAt = async (...times: number[]) => {
    for (const time of times) await watcher.poll(time)
  }
  mkdirSync(join(folder, 'empty'))
  writeFileSync(join(folder, 'a.mhd'), 'header')
  await pollAt(0, 2000, 4000)
  expect(calls).toEqual(['begun a.mhd'])
  await pollAt(20_000)
  writeFileSync(join(folder, 'a.raw'), 'took')
  await pollAt(21_000, 21_500)
  expect(calls).toEqual(['begun a.mhd', 'gave up a.mhd', 'begun a.mhd'])
  await pollAt(22_000, 30_000)
  expect(calls.slice(3)).toEqual(['took a.mhd'])
})

it('says why a sweep has no verdict, and begins a new operation with another MRI', async () => {
  const { theatre, lines, out } = await open({ mri: { device: 'MRI' } })
  theatre.intake.takeVolume({ name: 'US', volume: { ...us, voxels: new Uint8Array(72 ** 3) } })
  expect((await until(() => lines[0])).error).toContain('empty or constant')
  theatre.intake.takeVolume({ name: 'MRI', volume: moved(mri, translation([1, 0, 0])) })
  theatre.intake.takeVolume({ name: 'US', volume: us })
  await theatre.close()
  expect(lines[1]).toMatchObject({ sweep: 2, error: 'The session ended before it was assessed.' })
  expect((await listLibrary(out, {})).cases.map(({ found }) => found.sweeps.length)).toEqual([1, 1])
})

it('carries no registration or target over to another MRI, unless it came after the last sweep', async () => {
  const { theatre, session } = await open({
    mri: { device: 'MRI' },
    registration: { device: 'Registration', direction: 'us-to-mri' },
    targets: { device: 'Targets' },
  })
  const { intake } = theatre
  const plan = () => {
    intake.takeRegistration('Registration', IDENTITY_TRANSFORM)
    intake.takeTargets([{ label: 'Tumour', ras: centre }])
  }
  const takeMri = (x: number) => intake.takeVolume({ name: 'MRI', volume: moved(mri, translation([x, 0, 0])) })
  plan()
  intake.takeVolume({ name: 'US', volume: us })
  takeMri(1)
  expect(session.state).toMatchObject({ missing: ['registration'], targets: [] })
  plan()
  takeMri(2)
  expect(session.state).toMatchObject({ missing: [], targets: [{ label: 'Tumour' }] })
})

it('goes on giving verdicts when saving fails, and says so', async () => {
  const { theatre, session, lines, out } = await open()
  await session.queue.drained()
  writeFileSync(join(out, 'operation-1', 'sweep-0001'), 'in the way')
  theatre.intake.takeVolume({ name: 'US', volume: us })
  expect((await until(() => lines[0])).verdict).toBe('exceeds')
  expect(await until(() => session.state.savingProblem)).toContain('Not everything was saved')
})

it('refuses a set-up that could mislead or lose something', async () => {
  const out = scratchFolder()
  await expect(open({}, { out, watch: out })).rejects.toThrow('outside the watched folder')
  await expect(open({}, { mri: undefined })).rejects.toThrow('no MRI')
  writeFileSync(join(out, 'manifest.csv'), 'id,mri,us\nmine,a.nii,b.nii\n')
  await expect(open({}, { out })).rejects.toThrow('would be overwritten')
  for (const roles of [
    { registraton: {} },
    { registration: { device: 'R' } },
    { sweep: { device: '*', frame: 'tracker' } },
  ])
    expect(profileSchema.safeParse({ version: 1, roles }).success).toBe(false)
})

it('matches device names by pattern and as the protocol shortens them', () => {
  const tool = { device: 'StylusTipToReferenceFrame', direction: 'tool-to-frame', frame: 'patient' }
  const { roles } = profileSchema.parse({ version: 1, roles: { sweep: { device: 'rec*_*ref' }, tool } })
  expect(['recvol_Ref', 'recref', 'ShiftscopeError'].map((name) => roleOf(roles, 'volume', name))).toEqual([
    'sweep',
    null,
    null,
  ])
  expect(roleOf(roles, 'transform', 'StylusTipToReference')).toBe('tool')
})
