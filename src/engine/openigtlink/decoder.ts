import type { Volume } from '../../core/geometry/volume.ts'
import { InputError } from '../../core/job/input-error.ts'
import { requireLength } from './fields.ts'
import { IMAGE_HEADER_BYTES, isFrame, parseBlock, parseImageHeader } from './image.ts'
import type { BodyListener } from './message-reader.ts'
import { contentStart, parseBody, type Header, type HeaderVersion, type Message } from './message.ts'
import { parsePoints, parsePoses, parseString, type Point, type Pose } from './small-messages.ts'
import { SubVolumes } from './sub-volumes.ts'

/** What a peer has sent. Every `volume-begun` is followed by a `volume` or a `volume-lost`. */
export type Received = { readonly device: string } & (
  | { readonly kind: 'volume-begun' | 'frame' }
  | { readonly kind: 'volume'; readonly volume: Volume; readonly metadata?: Message['metadata'] }
  | { readonly kind: 'volume-lost' | 'refused'; readonly reason: string }
  | ({ readonly kind: 'pose' } & Pose)
  | { readonly kind: 'points'; readonly points: Point[] }
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'request' | 'skipped'; readonly type: string }
)

const BAD_CHECKSUM = 'It fails its checksum.'
const INCOMPLETE = 'Only some of its sub-volumes arrived.'
const MAX_VOLUMES_AT_ONCE = 4

interface Arriving {
  parts?: SubVolumes
  heardAt: number
}

/** Turns one peer's messages into volumes, poses and points. A message that makes no sense costs only itself. */
export class Decoder implements BodyListener {
  /** The highest that the peer has used. */
  version: HeaderVersion = 1
  private readonly arriving = new Map<string, Arriving>()

  constructor(private readonly emit: (received: Received) => void) {}

  get heldBytes(): number {
    return [...this.arriving.values()].reduce((sum, { parts }) => sum + (parts?.heldBytes ?? 0), 0)
  }

  progress(header: Header, soFar: Buffer): void {
    if (header.type !== 'IMAGE' || soFar.length < IMAGE_HEADER_BYTES) return
    const content = soFar.subarray(contentStart(header, soFar))
    if (content.length >= IMAGE_HEADER_BYTES && !isFrame(content)) this.begin(header.device)
  }

  skipped({ type, device }: Header): void {
    this.emit({ kind: 'skipped', type, device })
  }

  complete(header: Header, body: Buffer, intact: boolean): void {
    const { type, device } = header
    try {
      if (!intact && type !== 'IMAGE') throw new InputError(BAD_CHECKSUM)
      const message = parseBody(header, body)
      if (intact && header.version > this.version) this.version = header.version
      this.decode(message, intact)
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      const reason = intact ? error.message : BAD_CHECKSUM
      if (type === 'IMAGE' && this.arriving.has(device)) this.lose(device, reason)
      else this.emit({ kind: 'refused', device, reason })
    }
  }

  /** Gives up the volumes of which nothing has come since `time`. */
  abandon(time: number, reason = INCOMPLETE): void {
    for (const [device, { heardAt }] of this.arriving) if (heardAt < time) this.lose(device, reason)
  }

  private decode(message: Message, intact: boolean): void {
    const { type, device, content } = message
    if (type.startsWith('GET_')) this.emit({ kind: 'request', type, device })
    else if (type === 'POINT') this.emit({ kind: 'points', device, points: parsePoints(message) })
    // An empty message is how a peer says that it has none of what was asked for.
    else if (content.length === 0) this.emit({ kind: 'skipped', type, device })
    else if (type === 'IMAGE') this.decodeImage(message, intact)
    else if (type === 'STRING') this.emit({ kind: 'text', device, text: parseString(message) })
    else for (const pose of parsePoses(message)) this.emit({ kind: 'pose', ...pose })
  }

  private decodeImage({ device, content, metadata }: Message, intact: boolean): void {
    requireLength(content.length >= IMAGE_HEADER_BYTES)
    if (isFrame(content)) return this.emit({ kind: 'frame', device })
    const header = parseImageHeader(content)
    const { size, voxelToRas, block } = header
    const voxels = intact ? parseBlock(header, content) : null
    const end = (volume: Volume | null): void => {
      if (!volume) return this.lose(device, BAD_CHECKSUM)
      this.arriving.delete(device)
      this.emit({ kind: 'volume', device, volume, metadata })
    }
    let arriving = this.begin(device)
    const isWhole = block.size.every((count, axis) => count === size[axis])
    if (isWhole || !arriving.parts?.add(header, voxels)) {
      if (arriving.parts) this.lose(device, INCOMPLETE)
      arriving = this.begin(device)
      if (isWhole) return end(voxels && { size, voxelToRas, voxels })
      arriving.parts = new SubVolumes(header)
      arriving.parts.add(header, voxels)
    }
    if (arriving.parts?.isFull) end(arriving.parts.volume)
  }

  private begin(device: string): Arriving {
    let arriving = this.arriving.get(device)
    if (!arriving) {
      const [oldest] = this.arriving.keys()
      if (this.arriving.size >= MAX_VOLUMES_AT_ONCE) this.lose(oldest, INCOMPLETE)
      this.arriving.set(device, (arriving = { heardAt: 0 }))
      this.emit({ kind: 'volume-begun', device })
    }
    arriving.heardAt = performance.now()
    return arriving
  }

  private lose(device: string, reason: string): void {
    this.arriving.delete(device)
    this.emit({ kind: 'volume-lost', device, reason })
  }
}
