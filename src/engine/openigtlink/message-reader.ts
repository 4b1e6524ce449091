import { Crc64 } from './crc64.ts'
import { HEADER_BYTES, MAX_MESSAGE_BYTES, parseHeader, type Header } from './message.ts'

/** Thousands of points or tools. Only an image may be larger. */
const MAX_SMALL_MESSAGE_BYTES = 1e6
const KNOWN_TYPE = /^(IMAGE|TRANSFORM|TDATA|POINT|STRING|GET_\w+)$/

export interface BodyListener {
  /** More of a body has come, and `soFar` is not yet checked. */
  progress(header: Header, soFar: Buffer): void
  complete(header: Header, body: Buffer, intact: boolean): void
  /** A message of a type that is not read, or too large for its type. It is passed over without being kept. */
  skipped(header: Header): void
}

interface Arriving {
  readonly header: Header
  readonly body: Buffer | null
  readonly crc: Crc64
}

/** Cuts a stream into messages, and computes each checksum as the bytes arrive. */
export class MessageReader {
  private readonly headerBytes = Buffer.alloc(HEADER_BYTES)
  private arriving: Arriving | null = null
  private filled = 0

  constructor(private readonly listener: BodyListener) {}

  get isMidMessage(): boolean {
    return this.arriving !== null || this.filled > 0
  }

  get heldBytes(): number {
    return this.arriving?.body ? this.filled : 0
  }

  /** Throws an `InputError` when the stream cannot be followed any further. */
  push(chunk: Buffer): void {
    for (let rest = chunk; rest.length > 0;) {
      const taken = this.arriving ? this.takeBody(this.arriving, rest) : this.takeHeader(rest)
      rest = rest.subarray(taken)
      if (this.arriving && this.filled === this.arriving.header.bodyBytes) this.finish(this.arriving)
    }
  }

  private takeHeader(bytes: Buffer): number {
    const taken = bytes.copy(this.headerBytes, this.filled)
    this.filled += taken
    if (this.filled < HEADER_BYTES) return taken
    const header = parseHeader(this.headerBytes)
    const limit = header.type === 'IMAGE' ? MAX_MESSAGE_BYTES : MAX_SMALL_MESSAGE_BYTES
    const wanted = KNOWN_TYPE.test(header.type) && header.bodyBytes <= limit
    // Untouched pages cost nothing, so a size that is only announced takes no memory.
    this.arriving = { header, body: wanted ? Buffer.allocUnsafe(header.bodyBytes) : null, crc: new Crc64() }
    this.filled = 0
    return taken
  }

  private takeBody({ header, body, crc }: Arriving, bytes: Buffer): number {
    const part = bytes.subarray(0, header.bodyBytes - this.filled)
    body?.set(part, this.filled)
    this.filled += part.length
    if (body) {
      crc.update(part)
      this.listener.progress(header, body.subarray(0, this.filled))
    }
    return part.length
  }

  private finish({ header, body, crc }: Arriving): void {
    this.arriving = null
    this.filled = 0
    if (body) this.listener.complete(header, body, crc.value === header.crc)
    else this.listener.skipped(header)
  }
}
