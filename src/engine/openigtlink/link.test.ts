import * as fc from 'fast-check'
import { describe, expect, it, onTestFinished } from 'vitest'
import { dial, until, write } from '../../../test/live-process.ts'
import { IDENTITY, translation } from '../../core/geometry/affine.ts'
import type { Volume } from '../../core/geometry/volume.ts'
import { allowedPeers } from './allowed-peers.ts'
import { Crc64 } from './crc64.ts'
import { Decoder, type Received } from './decoder.ts'
import { matrixField, nameField } from './fields.ts'
import { imageMessage, type ImageEncoding } from './image.ts'
import { Link, type LinkOptions } from './link.ts'
import { MessageReader } from './message-reader.ts'
import { formatMessage } from './message.ts'
import { pointMessage, transformMessage } from './small-messages.ts'

const counting = (from = 0): Volume => ({
  size: [4, 3, 3],
  voxelToRas: [0, -0.5, 0, 10, 0.25, 0, 0, -20, 0, 0, 2, 30],
  voxels: Int16Array.from({ length: 36 }, (_, n) => from + n),
})
const image = (from = 0, encoding?: ImageEncoding) => formatMessage(imageMessage('US', counting(from), encoding))
const slice = (from: number, k: number) => image(from, { block: { offset: [0, 0, k], size: [4, 3, 1] } })
const pose = formatMessage(transformMessage('Tool', translation([1, 2, 3])))

function damaged(bytes: Buffer) {
  const copy = Buffer.from(bytes)
  copy[copy.length - 1] ^= 1
  return copy
}

function decode(...chunks: Buffer[]) {
  const received: Received[] = []
  const reader = new MessageReader(new Decoder((item) => item.kind === 'volume-begun' || received.push(item)))
  for (const chunk of chunks) reader.push(chunk)
  return received
}

describe('decoding', () => {
  it('computes the check value of CRC-64/ECMA-182', () => {
    expect(new Crc64().update(Buffer.from('123456789')).value).toBe(0x6c40df5f0b497347n)
  })

  it('reads the same wherever the stream is cut', () => {
    const metadata = new Map([['Stage', 'after']])
    const second = formatMessage({ ...imageMessage('US', counting(), { space: 'lps', bigEndian: true }), metadata }, 2)
    const stream = Buffer.concat([formatMessage({ type: 'NDARRAY', device: 'X', content: pose }), second, pose])
    for (let cut = 0; cut < stream.length; cut++) {
      const [skipped, volume, tool] = decode(stream.subarray(0, cut), stream.subarray(cut))
      expect(skipped).toEqual({ kind: 'skipped', type: 'NDARRAY', device: 'X' })
      const read = volume as Extract<Received, { kind: 'volume' }>
      expect([read.volume.voxelToRas.map((entry) => entry + 0), read.metadata]).toEqual([
        counting().voxelToRas,
        metadata,
      ])
      expect(read.volume.voxels).toEqual(counting().voxels)
      expect(tool).toMatchObject({ matrix: translation([1, 2, 3]), valid: true })
    }
  })

  it('never joins sub-volumes of two sweeps', () => {
    const next = [0, 1, 2].map((k) => slice(100, k))
    for (const first of [
      [damaged(slice(0, 0)), slice(0, 1), slice(0, 2)],
      [slice(0, 0), slice(0, 1)],
    ])
      expect(decode(...first, ...next)).toMatchObject([{ kind: 'volume-lost' }, { volume: counting(100) }])
  })

  it('takes a tool that PLUS marks as out of view to be invalid', () => {
    const element = (name: string) => Buffer.concat([nameField(name, 22), matrixField(IDENTITY)])
    const content = Buffer.concat([element('StylusTipToReference'), element('Probe')])
    const metadata = new Map([['StylusTipToReference2Status', 'OUT_OF_VIEW']])
    const poses = decode(formatMessage({ type: 'TDATA', device: '', content, metadata }, 2))
    expect(poses).toMatchObject([{ valid: false }, { device: 'Probe', valid: true }])
  })

  it('survives any content that has a right checksum, and reads the next message', async () => {
    const valid = [imageMessage('US', counting()), pointMessage('P', [{ label: 'a', position: [1, 2, 3] }])]
    const types = fc.constantFrom('IMAGE', 'POINT', 'TDATA', 'TRANSFORM', 'STRING')
    const edits = fc.array(fc.tuple(fc.nat(75), fc.nat(255)), { maxLength: 4 })
    const check = fc.property(
      types,
      fc.constantFrom(...valid),
      edits,
      fc.nat(200),
      fc.boolean(),
      (type, base, changes, end, v2) => {
        const content = Buffer.from(base.content.subarray(0, end))
        for (const [at, value] of changes) content[at] = value
        const bytes = formatMessage({ type, device: 'D', content })
        bytes[1] = v2 ? 2 : 1
        return decode(bytes, pose).at(-1)?.device === 'Tool'
      },
    )
    await fc.assert(check, { seed: 1, numRuns: 2000 })
  })
})

describe('a link', () => {
  function open(options: Partial<LinkOptions> = {}) {
    const [received, said]: [Received[], string[]] = [[], []]
    const link = new Link({
      onReceived: (item) => received.push(item),
      onLeft: (_peer, reason) => said.push(reason ?? 'closed'),
      onProblem: (text) => said.push(text),
      ...options,
    })
    onTestFinished(() => link.close())
    return { link, received, said, volumes: () => received.filter(({ kind }) => kind === 'volume').length }
  }

  it('outlives bad checksums, absurd sizes, other protocols and stalled or vanished peers', async () => {
    const { link, received, said, volumes } = open({ stallMs: 400 })
    const port = await link.listen('127.0.0.1', 0)
    const absurd = Buffer.from(pose)
    absurd.writeBigUInt64BE(2n ** 62n, 42)
    for (const [n, bytes] of [
      absurd,
      Buffer.from('GET / HTTP/1.1\r\n'.repeat(5)),
      image().subarray(0, 140),
    ].entries()) {
      await write(await dial(port), bytes)
      await until(() => said[n])
    }
    expect(said.join()).toMatch(/larger than the limit.*not OpenIGTLink.*stalled/)
    ;(await dial(port)).end(image().subarray(0, 140))
    await until(() => said[3])
    await write(await dial(port), Buffer.concat([damaged(image()), damaged(pose), image()]))
    await until(volumes)
    const kinds = received.map(({ kind }) => kind).filter((kind) => kind !== 'volume-begun')
    expect(kinds).toEqual(['volume-lost', 'volume-lost', 'volume-lost', 'refused', 'volume'])
  })

  it('lets a newcomer in when silent peers hold every place', async () => {
    const { link, volumes } = open()
    const port = await link.listen('127.0.0.1', 0)
    for (let n = 0; n < 20; n++) await dial(port)
    await write(await dial(port), image())
    await until(volumes)
    expect(link.peers.size).toBe(16)
  })

  // Other systems have only 127.0.0.1 unless more is set up.
  it.runIf(process.platform === 'linux')('admits only the allowed peers', async () => {
    const { link, said, volumes } = open()
    const port = await link.listen('127.0.0.1', 0, ['127.0.0.2', '127.0.1.0/24'])
    for (const address of ['127.0.0.3', '127.0.0.2', '127.0.1.9']) await write(await dial(port, address), image())
    await until(() => volumes() === 2)
    expect(said).toEqual(['127.0.0.3 tried to connect, and is not an allowed peer.'])
  })

  it('needs a list of peers to go beyond loopback', () => {
    for (const host of ['0.0.0.0', '::', '192.0.2.1']) expect(() => allowedPeers(host, [])).toThrow(/allowed peers/)
    for (const entry of ['0.0.0.0/0', 'navigation', '192.0.2.1/33'])
      expect(() => allowedPeers('::', [entry])).toThrow(entry)
    expect(['::ffff:192.0.2.7', '192.0.3.7'].map(allowedPeers('::', ['192.0.2.0/24']))).toEqual([true, false])
  })

  it('reconnects by itself as a client', async () => {
    const server = open({ onJoined: (peer) => peer.send(imageMessage('US', counting())) })
    const client = open()
    client.link.connect('127.0.0.1', await server.link.listen('127.0.0.1', 0))
    await until(client.volumes)
    for (const peer of server.link.peers) peer.drop(null)
    await until(() => client.volumes() === 2)
    expect(client.said).toHaveLength(1)
  })
})
