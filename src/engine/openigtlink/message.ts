import { InputError } from '../../core/job/input-error.ts'
import { Crc64 } from './crc64.ts'
import { nameField, readName, requireLength, shortFields } from './fields.ts'

export const HEADER_BYTES = 58
const EXTENDED_HEADER_BYTES = 12
const METADATA_ENTRY_BYTES = 8
/** Holds the largest RESECT sweep in 64-bit floats. */
export const MAX_MESSAGE_BYTES = 800e6
/** Character sets go by their IANA numbers. */
export const US_ASCII = 3
export const UTF_8 = 106

export type HeaderVersion = 1 | 2

export interface Header {
  readonly version: HeaderVersion
  readonly type: string
  readonly device: string
  /** Seconds since 1970 by the sender's clock, or zero. */
  readonly timestamp: number
  readonly bodyBytes: number
  readonly crc: bigint
}

export interface Message {
  readonly type: string
  readonly device: string
  readonly content: Buffer
  readonly timestamp?: number
  /** Only header version 2 carries it. */
  readonly metadata?: ReadonlyMap<string, string>
}

/** Throws when the stream cannot be followed any further. */
export function parseHeader(bytes: Buffer): Header {
  const version = bytes.readUInt16BE(0)
  const type = readName(bytes, 2, 12)
  if ((version !== 1 && version !== 2) || !/^[!-~]+$/.test(type))
    throw new InputError('It sent something that is not OpenIGTLink with header version 1 or 2.')
  const bodyBytes = Number(bytes.readBigUInt64BE(42))
  if (bodyBytes > MAX_MESSAGE_BYTES)
    throw new InputError(`It announced a message larger than the limit of ${MAX_MESSAGE_BYTES / 1e6} MB.`)
  const timestamp = Number(bytes.readBigUInt64BE(34)) / 2 ** 32
  return { version, type, device: readName(bytes, 14, 20), timestamp, bodyBytes, crc: bytes.readBigUInt64BE(50) }
}

export function contentStart({ version }: Header, body: Buffer): number {
  return version === 1 ? 0 : body.readUInt16BE(0)
}

export function parseBody(header: Header, body: Buffer): Message {
  const { version, type, device, timestamp } = header
  if (version === 1 || body.length === 0) return { type, device, timestamp, content: body }
  requireLength(body.length >= EXTENDED_HEADER_BYTES)
  const start = contentStart(header, body)
  const textStart = body.length - body.readUInt32BE(4)
  const indexStart = textStart - body.readUInt16BE(2)
  requireLength(start >= EXTENDED_HEADER_BYTES && indexStart >= start)
  const metadata = parseMetadata(body.subarray(indexStart, textStart), body.subarray(textStart))
  return { type, device, timestamp, content: body.subarray(start, indexStart), metadata }
}

function parseMetadata(index: Buffer, text: Buffer): Map<string, string> {
  const metadata = new Map<string, string>()
  const count = index.length < 2 ? 0 : index.readUInt16BE(0)
  requireLength(count === 0 || index.length >= 2 + count * METADATA_ENTRY_BYTES)
  for (let entry = 0, at = 0; entry < count; entry++) {
    const keyBytes = index.readUInt16BE(2 + entry * METADATA_ENTRY_BYTES)
    const valueBytes = index.readUInt32BE(6 + entry * METADATA_ENTRY_BYTES)
    requireLength(at + keyBytes + valueBytes <= text.length)
    // Only short values mean anything here.
    metadata.set(readName(text, at, keyBytes), readName(text, at + keyBytes, Math.min(valueBytes, 256)))
    at += keyBytes + valueBytes
  }
  return metadata
}

function extendedBody({ content, metadata = new Map() }: Message): Buffer[] {
  const entries = [...metadata].map((pair) => pair.map((text) => Buffer.from(text)))
  const sizes = entries.flatMap(([key, value]) => [key.length, US_ASCII, value.length >>> 16, value.length])
  const index = shortFields([entries.length, ...sizes])
  const text = Buffer.concat(entries.flat())
  const extended = shortFields([EXTENDED_HEADER_BYTES, index.length, text.length >>> 16, text.length, 0, 0])
  return [extended, content, index, text]
}

export function formatMessage(message: Message, version: HeaderVersion = 1): Buffer {
  const { type, device, content, timestamp = Date.now() / 1000 } = message
  const body = version === 1 ? [content] : extendedBody(message)
  const numbers = BigUint64Array.of(
    BigInt(Math.round(timestamp * 2 ** 32)),
    BigInt(body.reduce((sum, part) => sum + part.length, 0)),
    body.reduce((crc, part) => crc.update(part), new Crc64()).value,
  )
  const header = [shortFields([version]), nameField(type, 12), nameField(device, 20)]
  return Buffer.concat([...header, Buffer.from(numbers.buffer).swap64(), ...body])
}
