import type { Socket } from 'node:net'
import { InputError } from '../../core/job/input-error.ts'
import { Decoder, type Received } from './decoder.ts'
import { MessageReader } from './message-reader.ts'
import { formatMessage, type HeaderVersion, type Message } from './message.ts'

const KEEP_ALIVE_MS = 3000
const REPLY_DELAY_MS = 20
const MAX_UNSENT_BYTES = 16e6

export interface PeerOptions {
  /** The lowest to write. A peer that uses version 2 is answered in it. */
  readonly headerVersion: HeaderVersion
  /** How long a message or a volume may stay unfinished with nothing arriving. */
  readonly stallMs: number
  readonly onReceived: (received: Received) => void
  readonly onBytes: () => void
  /** `reason` is null after an orderly close. */
  readonly onClosed: (reason: string | null) => void
}

/** One connection, whichever end opened it. */
export class Peer {
  readonly address: string
  heardAt = performance.now()
  private readonly decoder: Decoder
  private readonly reader: MessageReader
  /** Only the newest message of each type and device waits, so a peer that doesn't read costs little. */
  private readonly outbox = new Map<string, Message>()
  private flushTimer: NodeJS.Timeout | undefined
  private reason: string | null = null

  constructor(
    private readonly socket: Socket,
    private readonly options: PeerOptions,
  ) {
    this.address = `${socket.remoteAddress}:${socket.remotePort}`
    this.decoder = new Decoder(options.onReceived)
    this.reader = new MessageReader(this.decoder)
    const watchdog = setInterval(() => this.checkStall(), options.stallMs / 4)
    socket.setKeepAlive(true, KEEP_ALIVE_MS).setNoDelay(true)
    socket.on('data', (chunk: Buffer) => this.take(chunk))
    socket.on('error', (error: NodeJS.ErrnoException) => (this.reason ??= `The connection broke (${error.code}).`))
    socket.on('close', () => {
      clearInterval(watchdog)
      clearTimeout(this.flushTimer)
      this.decoder.abandon(Infinity, this.reason ?? 'The connection closed before all of it had arrived.')
      options.onClosed(this.reason)
    })
  }

  get heldBytes(): number {
    return this.socket.destroyed ? 0 : this.reader.heldBytes + this.decoder.heldBytes
  }

  send(message: Message): void {
    if (this.socket.destroyed) return
    const key = `${message.type} ${message.device}`
    this.outbox.delete(key)
    this.outbox.set(key, message)
    this.flushTimer ??= setTimeout(() => this.flush(), REPLY_DELAY_MS)
  }

  /** While paused, TCP holds the sender back. */
  setPaused(paused: boolean): void {
    this.heardAt = performance.now()
    if (paused) this.socket.pause()
    else this.socket.resume()
  }

  drop(reason: string | null): void {
    this.reason ??= reason
    this.socket.destroy()
  }

  private take(chunk: Buffer): void {
    this.heardAt = performance.now()
    try {
      this.reader.push(chunk)
      this.options.onBytes()
    } catch (error) {
      this.drop(error instanceof InputError ? error.message : `Its message could not be handled (${String(error)}).`)
    }
  }

  /** Waits for a gap between messages: writing to a sender that has just closed would reset it, and lose its last sweep. */
  private flush(): void {
    const { socket } = this
    if (this.reader.isMidMessage || socket.isPaused() || socket.writableLength > MAX_UNSENT_BYTES)
      return void this.flushTimer?.refresh()
    const version = this.decoder.version === 2 ? 2 : this.options.headerVersion
    for (const message of this.outbox.values()) if (socket.writable) socket.write(formatMessage(message, version))
    this.outbox.clear()
    this.flushTimer = undefined
  }

  private checkStall(): void {
    if (this.socket.isPaused()) return
    const deadline = performance.now() - this.options.stallMs
    if (!this.reader.isMidMessage) this.decoder.abandon(deadline)
    else if (this.heardAt < deadline) this.drop('It stalled in the middle of a message.')
  }
}
